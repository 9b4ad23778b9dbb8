package dev.thumbwright.agent.android;

import static dev.thumbwright.agent.android.TreeWalk.text;

import android.os.Build;
import android.text.Spanned;
import android.text.style.ClickableSpan;
import android.view.accessibility.AccessibilityNodeInfo;
import android.view.accessibility.AccessibilityNodeInfo.AccessibilityAction;
import dev.thumbwright.agent.Screen.Node;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import java.util.TreeMap;

/** Copies what one node says of itself. It asks the app nothing more. */
final class NodeCopy {
  private static final String SUPPLEMENTAL_DESCRIPTION_KEY =
      "androidx.view.accessibility.AccessibilityNodeInfoCompat.SUPPLEMENTAL_DESCRIPTION_KEY";

  private static final String[] SCROLL_NAMES = {
    "forward", "backward", "up", "down", "left", "right"
  };
  private static final AccessibilityAction[] SCROLL_ACTIONS = {
    AccessibilityAction.ACTION_SCROLL_FORWARD,
    AccessibilityAction.ACTION_SCROLL_BACKWARD,
    AccessibilityAction.ACTION_SCROLL_UP,
    AccessibilityAction.ACTION_SCROLL_DOWN,
    AccessibilityAction.ACTION_SCROLL_LEFT,
    AccessibilityAction.ACTION_SCROLL_RIGHT
  };

  private NodeCopy() {}

  static Node of(AccessibilityNodeInfo info) {
    Node node = new Node();
    node.flags = flags(info);
    node.drawingOrder = info.getDrawingOrder();
    node.className = text(info.getClassName());
    node.app = text(info.getPackageName());
    node.id = text(info.getViewIdResourceName());
    node.text = text(info.getText());
    node.description = text(info.getContentDescription());
    node.hint = text(info.getHintText());
    // From WebView 150 this holds an input's name, which earlier versions give as its hint.
    String supplement = supplementalDescription(info);
    if (node.hint.isEmpty()) node.hint = supplement;
    else if (node.description.isEmpty() && !supplement.equals(node.hint))
      node.description = supplement;
    AccessibilityNodeInfo.RangeInfo range = info.getRangeInfo();
    if (range != null) {
      node.range = range.getMin() + " " + range.getMax() + " " + range.getCurrent();
    }
    node.state = text(info.getStateDescription());
    node.links = links(info.getText());
    node.scrollActions = scrollActions(info.getActionList());
    node.error = text(info.getError());
    return node;
  }

  private static String supplementalDescription(AccessibilityNodeInfo info) {
    if (Hidden.SUPPLEMENTAL_DESCRIPTION.isUsedOn(Build.VERSION.SDK_INT)) {
      String own = text((CharSequence) Hidden.SUPPLEMENTAL_DESCRIPTION.call(info));
      if (!own.isEmpty()) return own;
    }
    try {
      return text(info.getExtras().getCharSequence(SUPPLEMENTAL_DESCRIPTION_KEY));
    } catch (RuntimeException e) {
      // The extras cannot be unparcelled when they hold one of the app's own classes.
      return "";
    }
  }

  /** A URLSpan is a ClickableSpan, and so is what accessibility puts in the place of either. */
  private static String links(CharSequence text) {
    if (!(text instanceof Spanned)) return "";
    Spanned spanned = (Spanned) text;
    Map<Integer, Integer> ranges = new TreeMap<>();
    for (ClickableSpan span : spanned.getSpans(0, text.length(), ClickableSpan.class)) {
      int start = spanned.getSpanStart(span);
      int end = spanned.getSpanEnd(span);
      if (start < end) ranges.put(start, end);
    }
    StringJoiner links = new StringJoiner(" ");
    for (Map.Entry<Integer, Integer> range : ranges.entrySet()) {
      links.add(range.getKey() + "-" + range.getValue());
    }
    return links.toString();
  }

  private static String scrollActions(List<AccessibilityAction> offered) {
    StringJoiner names = new StringJoiner(" ");
    for (int i = 0; i < SCROLL_ACTIONS.length; i++) {
      if (offered.contains(SCROLL_ACTIONS[i])) names.add(SCROLL_NAMES[i]);
    }
    return names.toString();
  }

  private static int flags(AccessibilityNodeInfo info) {
    return (info.isCheckable() ? Node.CHECKABLE : 0)
        | (info.isChecked() ? Node.CHECKED : 0)
        | (info.isClickable() ? Node.CLICKABLE : 0)
        | (info.isLongClickable() ? Node.LONG_CLICKABLE : 0)
        | (info.isEnabled() ? Node.ENABLED : 0)
        | (info.isFocusable() ? Node.FOCUSABLE : 0)
        | (info.isFocused() ? Node.FOCUSED : 0)
        | (info.isScrollable() ? Node.SCROLLABLE : 0)
        | (info.isPassword() ? Node.PASSWORD : 0)
        | (info.isSelected() ? Node.SELECTED : 0)
        | (info.isShowingHintText() ? Node.SHOWING_HINT : 0);
  }
}
