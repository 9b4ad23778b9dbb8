package dev.thumbwright.agent.android;

import android.graphics.Rect;
import android.graphics.Region;
import android.graphics.RegionIterator;
import android.os.SystemClock;
import android.view.accessibility.AccessibilityNodeInfo;
import android.view.accessibility.AccessibilityWindowInfo;
import dev.thumbwright.agent.Failure;
import dev.thumbwright.agent.Screen;
import dev.thumbwright.agent.Screen.Node;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.LongSupplier;

/** Copies the windows of one read, keeping the nodes that are visible or under the keyboard. */
final class TreeWalk {
  static final int MOST_NODES = 20_000;
  private static final int DEEPEST = 500;

  /**
   * A bar is no thicker than this share of the display's long edge. The host has the same limit.
   */
  private static final double BAR_THICKNESS = 0.1;

  private static final double BAR_SPAN = 0.9;

  /** It runs before each node, and may end the walk by throwing. */
  Runnable betweenQueries = () -> {};

  private final boolean withTrees;
  private final QueryTimer timer;

  /** A faulty node provider can name a node as its own descendant. */
  private final Set<AccessibilityNodeInfo> ancestors = new HashSet<>();

  private final Map<AccessibilityNodeInfo, Node> copies = new HashMap<>();
  private final Map<AccessibilityNodeInfo, String> labels = new HashMap<>();

  /** Where the keyboard of the display that is being read takes touches. Empty without one. */
  private final Rect keyboard = new Rect();

  private int count;

  TreeWalk(boolean withTrees) {
    this(withTrees, SystemClock::uptimeMillis);
  }

  TreeWalk(boolean withTrees, LongSupplier clock) {
    timer = new QueryTimer(clock);
    this.withTrees = withTrees;
  }

  static String text(CharSequence text) {
    return text == null ? "" : text.toString();
  }

  static int[] corners(Rect rect) {
    return new int[] {rect.left, rect.top, rect.right, rect.bottom};
  }

  List<Screen.Window> windows(List<AccessibilityWindowInfo> infos, Screen.Display display) {
    keyboard.setEmpty();
    for (AccessibilityWindowInfo info : infos) {
      if (info.getType() != AccessibilityWindowInfo.TYPE_INPUT_METHOD) continue;
      Region region = new Region();
      info.getRegionInScreen(region);
      keyboard.union(region.getBounds());
    }
    List<Screen.Window> windows = new ArrayList<>();
    for (AccessibilityWindowInfo info : infos) windows.add(window(info, display));
    return windows;
  }

  private Screen.Window window(AccessibilityWindowInfo info, Screen.Display display) {
    Rect rect = new Rect();
    info.getBoundsInScreen(rect);
    String kind = kind(info.getType());
    // The host lists nothing that is in these, and a keyboard has many nodes.
    boolean skipped =
        !info.isFocused()
            && (kind.equals("keyboard") || (kind.equals("system") && isBar(rect, display)));
    Screen.Window window = withRoot(skipped ? null : timer.check(info.getRoot()), display);
    window.id = info.getId();
    window.kind = kind;
    window.layer = info.getLayer();
    window.focused = info.isFocused();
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
    window.id = root.getWindowId();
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
    for (Map.Entry<AccessibilityNodeInfo, String> label : labels.entrySet()) {
      Node labeled = copies.get(label.getKey());
      if (labeled != null && labeled.labeledBy.isEmpty()) labeled.labeledBy = label.getValue();
    }
    labels.clear();
    copies.clear();
    return window;
  }

  private static boolean isBar(Rect bounds, Screen.Display display) {
    double thickest = BAR_THICKNESS * Math.max(display.width, display.height);
    boolean lying = bounds.width() >= BAR_SPAN * display.width && bounds.height() <= thickest;
    boolean upright = bounds.height() >= BAR_SPAN * display.height && bounds.width() <= thickest;
    return (lying && (bounds.top <= 0 || bounds.bottom >= display.height))
        || (upright && (bounds.left <= 0 || bounds.right >= display.width));
  }

  private static String kind(int type) {
    if (type == AccessibilityWindowInfo.TYPE_APPLICATION) return "app";
    return type == AccessibilityWindowInfo.TYPE_INPUT_METHOD ? "keyboard" : "system";
  }

  private Node node(AccessibilityNodeInfo info, int index, Screen.Display display) {
    betweenQueries.run();
    if (++count > MOST_NODES || ancestors.size() >= DEEPEST) {
      throw new Failure(
          "TOO_LARGE", "the screen has over " + MOST_NODES + " nodes or " + DEEPEST + " levels");
    }
    Node node = NodeCopy.of(info);
    node.index = index;
    node.bounds = visibleBounds(info, display);
    copies.put(info, node);
    noteLabels(info, node);

    ancestors.add(info);
    for (int i = 0; i < info.getChildCount(); i++) {
      // Null when the view went away during the walk.
      AccessibilityNodeInfo child = timer.check(info.getChild(i));
      if (child == null || ancestors.contains(child)) continue;
      if (child.isVisibleToUser() || isUnderKeyboard(child, node, display)) {
        node.children.add(node(child, i, display));
      }
    }
    ancestors.remove(info);
    return node;
  }

  /** A View knows its label, but a virtual node may be known only to the label. */
  private void noteLabels(AccessibilityNodeInfo info, Node node) {
    AccessibilityNodeInfo label = timer.check(info.getLabeledBy());
    if (label != null) node.labeledBy = words(label);
    AccessibilityNodeInfo labeled = timer.check(info.getLabelFor());
    if (labeled != null) labels.put(labeled, words(info));
  }

  private static String words(AccessibilityNodeInfo info) {
    String text = text(info.getText());
    return text.isEmpty() ? text(info.getContentDescription()) : text;
  }

  /**
   * Android calls a node invisible when the windows above leave none of it to touch. A page or row
   * that is scrolled away is invisible too, but it lies outside its parent.
   */
  private boolean isUnderKeyboard(AccessibilityNodeInfo info, Node parent, Screen.Display display) {
    Rect bounds = rect(visibleBounds(info, display));
    return !bounds.isEmpty()
        && bounds.top >= keyboard.top
        && Rect.intersects(bounds, keyboard)
        && Rect.intersects(bounds, rect(parent.bounds));
  }

  private static Rect rect(int[] corners) {
    return new Rect(corners[0], corners[1], corners[2], corners[3]);
  }

  static int[] visibleBounds(AccessibilityNodeInfo info, Screen.Display display) {
    Rect rect = new Rect();
    info.getBoundsInScreen(rect);
    return rect.intersect(0, 0, display.width, display.height) ? corners(rect) : new int[4];
  }
}
