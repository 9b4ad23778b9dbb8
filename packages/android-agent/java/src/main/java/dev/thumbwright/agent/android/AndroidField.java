package dev.thumbwright.agent.android;

import android.os.Bundle;
import android.os.SystemClock;
import android.view.accessibility.AccessibilityNodeInfo;
import dev.thumbwright.agent.Platform;
import java.util.ArrayList;
import java.util.List;

/** The focused field, through accessibility actions. */
final class AndroidField implements Platform.Field {
  private final AccessibilityNodeInfo node;

  AndroidField(AccessibilityNodeInfo node) {
    this.node = node;
  }

  /**
   * The field that has the focus, in or under a node that may be null. Compose answers a search for
   * the focus with the view that hosts its fields.
   */
  static AccessibilityNodeInfo within(AccessibilityNodeInfo top) {
    QueryTimer timer = new QueryTimer(SystemClock::uptimeMillis);
    List<AccessibilityNodeInfo> queue = new ArrayList<>();
    if (top != null) queue.add(top);
    // The limit also ends a cycle, which a faulty node provider can make.
    for (int next = 0; next < queue.size() && next < TreeWalk.MOST_NODES; next++) {
      AccessibilityNodeInfo node = queue.get(next);
      if (node.isEditable() && node.isFocused()) return node;
      for (int i = 0; i < node.getChildCount(); i++) {
        // A field under the keyboard counts as invisible, so no node is passed over.
        AccessibilityNodeInfo child = timer.check(node.getChild(i));
        if (child != null) queue.add(child);
      }
    }
    return null;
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
