package dev.thumbwright.agent.android;

import android.os.Bundle;
import android.view.accessibility.AccessibilityNodeInfo;
import dev.thumbwright.agent.Platform;

/** The focused field, through accessibility actions. */
final class AndroidField implements Platform.Field {
  private final AccessibilityNodeInfo node;

  AndroidField(AccessibilityNodeInfo node) {
    this.node = node;
  }

  @Override
  public String text() {
    if (node.isPassword()) return null;
    if (node.isShowingHintText()) return "";
    String text = TreeWalk.text(node.getText());
    // Some toolkits give the hint as the text without saying so.
    return !text.isEmpty() && text.equals(TreeWalk.text(node.getHintText())) ? null : text;
  }

  @Override
  public int[] selection() {
    return new int[] {node.getTextSelectionStart(), node.getTextSelectionEnd()};
  }

  @Override
  public boolean setText(String text) {
    Bundle arguments = new Bundle();
    arguments.putCharSequence(AccessibilityNodeInfo.ACTION_ARGUMENT_SET_TEXT_CHARSEQUENCE, text);
    return node.performAction(AccessibilityNodeInfo.ACTION_SET_TEXT, arguments);
  }

  @Override
  public boolean moveCursor(int position) {
    Bundle arguments = new Bundle();
    arguments.putInt(AccessibilityNodeInfo.ACTION_ARGUMENT_SELECTION_START_INT, position);
    arguments.putInt(AccessibilityNodeInfo.ACTION_ARGUMENT_SELECTION_END_INT, position);
    return node.performAction(AccessibilityNodeInfo.ACTION_SET_SELECTION, arguments);
  }

  @Override
  public boolean paste() {
    return node.performAction(AccessibilityNodeInfo.ACTION_PASTE);
  }
}
