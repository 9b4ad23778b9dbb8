package dev.thumbwright.agent.android;

import android.graphics.Rect;
import android.graphics.Region;
import android.graphics.RegionIterator;
import android.view.accessibility.AccessibilityNodeInfo;
import android.view.accessibility.AccessibilityWindowInfo;
import dev.thumbwright.agent.Failure;
import dev.thumbwright.agent.Screen;
import dev.thumbwright.agent.Screen.Node;
import java.util.HashSet;
import java.util.Set;

/** Copies the windows of one read, keeping the nodes that "uiautomator dump" keeps. */
final class TreeWalk {
  static final int MOST_NODES = 20_000;
  private static final int DEEPEST = 500;

  private final boolean withTrees;

  /** A faulty node provider can name a node as its own descendant. */
  private final Set<AccessibilityNodeInfo> ancestors = new HashSet<>();

  private int count;

  TreeWalk(boolean withTrees) {
    this.withTrees = withTrees;
  }

  static String text(CharSequence text) {
    return text == null ? "" : text.toString();
  }

  static int[] corners(Rect rect) {
    return new int[] {rect.left, rect.top, rect.right, rect.bottom};
  }

  Screen.Window window(AccessibilityWindowInfo info, Screen.Display display) {
    Screen.Window window = withRoot(info.getRoot(), display);
    window.kind = kind(info.getType());
    window.layer = info.getLayer();
    window.focused = info.isFocused();
    Rect rect = new Rect();
    info.getBoundsInScreen(rect);
    window.bounds = corners(rect);
    Region region = new Region();
    info.getRegionInScreen(region);
    for (RegionIterator parts = new RegionIterator(region); parts.next(rect); ) {
      window.region.add(corners(rect));
    }
    return window;
  }

  /** A focused window around a root, for when the window itself is not to be had. */
  Screen.Window window(AccessibilityNodeInfo root, Screen.Display display) {
    Screen.Window window = withRoot(root, display);
    window.focused = true;
    window.bounds = visibleBounds(root, display);
    window.region.add(window.bounds);
    return window;
  }

  private Screen.Window withRoot(AccessibilityNodeInfo root, Screen.Display display) {
    Screen.Window window = new Screen.Window();
    window.display = display.id;
    if (root != null) window.app = text(root.getPackageName());
    if (root != null && withTrees) window.root = node(root, 0, display);
    return window;
  }

  private static String kind(int type) {
    if (type == AccessibilityWindowInfo.TYPE_APPLICATION) return "app";
    return type == AccessibilityWindowInfo.TYPE_INPUT_METHOD ? "keyboard" : "system";
  }

  private Node node(AccessibilityNodeInfo info, int index, Screen.Display display) {
    if (++count > MOST_NODES || ancestors.size() >= DEEPEST) {
      throw new Failure(
          "TOO_LARGE", "the screen has over " + MOST_NODES + " nodes or " + DEEPEST + " levels");
    }
    Node node = new Node();
    node.index = index;
    node.flags = flags(info);
    node.drawingOrder = info.getDrawingOrder();
    node.className = text(info.getClassName());
    node.app = text(info.getPackageName());
    node.id = text(info.getViewIdResourceName());
    node.text = text(info.getText());
    node.description = text(info.getContentDescription());
    node.hint = text(info.getHintText());
    node.bounds = visibleBounds(info, display);
    AccessibilityNodeInfo.RangeInfo range = info.getRangeInfo();
    if (range != null)
      node.range = range.getMin() + " " + range.getMax() + " " + range.getCurrent();

    ancestors.add(info);
    for (int i = 0; i < info.getChildCount(); i++) {
      // Null when the view went away during the walk.
      AccessibilityNodeInfo child = info.getChild(i);
      if (child != null && child.isVisibleToUser() && !ancestors.contains(child)) {
        node.children.add(node(child, i, display));
      }
    }
    ancestors.remove(info);
    return node;
  }

  static int[] visibleBounds(AccessibilityNodeInfo info, Screen.Display display) {
    Rect rect = new Rect();
    info.getBoundsInScreen(rect);
    return rect.intersect(0, 0, display.width, display.height) ? corners(rect) : new int[4];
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
