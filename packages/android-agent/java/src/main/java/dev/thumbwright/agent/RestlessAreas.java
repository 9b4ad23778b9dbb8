package dev.thumbwright.agent;

import dev.thumbwright.agent.Screen.Node;
import java.util.ArrayList;
import java.util.List;

/** Finds the parts of a display that are redrawn although nothing has happened. */
final class RestlessAreas {
  /** A scroll bar is drawn inside its view's padding, which is often 16 dp. */
  private static final int SCROLL_BAR_DP = 24;

  /** A cursor's handle hangs below and beside its field, and fades after a while. */
  private static final int HANDLE_DP = 32;

  private final List<int[]> areas = new ArrayList<>();
  private final double dp;

  private RestlessAreas(Screen.Display display) {
    dp = display.density / 160.0;
  }

  /** The bars, the keyboard, spinners, the cursor and scroll bars. */
  static List<int[]> of(List<Screen.Window> windows, Screen.Display display) {
    RestlessAreas found = new RestlessAreas(display);
    for (Screen.Window window : windows) {
      if (window.display != display.id) continue;
      if (window.root != null) found.search(window.root);
      else if (!window.kind.equals("app")) found.areas.addAll(window.region);
    }
    return found.areas;
  }

  /** The status and navigation bars, which are the system's windows that are not walked. */
  static List<int[]> bars(List<Screen.Window> windows, Screen.Display display) {
    List<int[]> bars = new ArrayList<>();
    for (Screen.Window window : windows) {
      if (window.display == display.id && window.root == null && window.kind.equals("system")) {
        bars.add(window.bounds);
      }
    }
    return bars;
  }

  /** The bounds of the field that has the cursor, or null. */
  static int[] focusedField(List<Screen.Window> windows, Screen.Display display) {
    List<Node> nodes = new ArrayList<>();
    for (Screen.Window window : windows) {
      if (window.display == display.id && window.root != null) nodes.add(window.root);
    }
    for (int i = 0; i < nodes.size(); i++) {
      if (isFocusedField(nodes.get(i))) return nodes.get(i).bounds;
      nodes.addAll(nodes.get(i).children);
    }
    return null;
  }

  private static boolean isFocusedField(Node node) {
    return (node.flags & Node.FOCUSED) != 0
        && node.className.matches(".*(EditText|AutoCompleteTextView)");
  }

  private void search(Node node) {
    int[] edges = node.bounds;
    // Only a bar with no value turns by itself.
    if (node.className.endsWith("ProgressBar") && node.range.isEmpty()) areas.add(edges);
    if (isFocusedField(node)) {
      int handle = (int) (HANDLE_DP * dp);
      areas.add(new int[] {edges[0] - handle, edges[1], edges[2] + handle, edges[3] + handle});
    }
    if ((node.flags & Node.SCROLLABLE) != 0) {
      int bar = (int) (SCROLL_BAR_DP * dp);
      areas.add(new int[] {edges[0], edges[1], edges[0] + bar, edges[3]});
      areas.add(new int[] {edges[2] - bar, edges[1], edges[2], edges[3]});
      areas.add(new int[] {edges[0], edges[3] - bar, edges[2], edges[3]});
    }
    for (Node child : node.children) search(child);
  }
}
