package dev.thumbwright.agent;

import java.util.ArrayList;
import java.util.List;

/** What a read is made of. A rectangle is left, top, right and bottom. */
public final class Screen {
  private Screen() {}

  /** Its size is the one after rotation. */
  public static final class Display {
    public int id;
    public String uniqueId = "";
    public String name = "";
    public int width;
    public int height;
    public int rotation;
    public int density;
    public boolean on;
    public boolean virtual;

    boolean hasGeometryOf(Display other) {
      return width == other.width && height == other.height && rotation == other.rotation;
    }
  }

  /** The activity on top of a task. */
  public static final class Task {
    public int id;

    /** How many activities it holds. */
    public int depth;

    public int display;
    public String app = "";
    public String activity = "";
    public int[] bounds = new int[4];
  }

  /** Some characters of the text of one view, which is known by its bounds and its whole text. */
  public static final class TextRange {
    public int[] bounds = new int[4];
    public String text = "";
    public int start;
    public int end;
  }

  public static final class Window {
    /** It stays the same for as long as the window exists. */
    public int id;

    public int display;

    /** "app", "keyboard" or "system". */
    public String kind = "app";

    public int layer;
    public boolean focused;
    public String app = "";
    public int[] bounds = new int[4];

    /** Where it takes touches. */
    public final List<int[]> region = new ArrayList<>();

    /** Null for a bar or a keyboard, when no tree was asked for, or when the app gave none. */
    public Node root;
  }

  public static final class Node {
    public static final int CHECKABLE = 1;
    public static final int CHECKED = 2;
    public static final int CLICKABLE = 4;
    public static final int LONG_CLICKABLE = 8;
    public static final int ENABLED = 16;
    public static final int FOCUSABLE = 32;
    public static final int FOCUSED = 64;
    public static final int SCROLLABLE = 128;
    public static final int PASSWORD = 256;
    public static final int SELECTED = 512;
    public static final int SHOWING_HINT = 1024;

    public int flags;

    /** Among its siblings, the invisible ones included. */
    public int index;

    public int drawingOrder;
    public String className = "";
    public String app = "";
    public String id = "";
    public String text = "";
    public String description = "";
    public String hint = "";

    /** Least, most and current value, parted by spaces. Empty unless it has a range. */
    public String range = "";

    /** Its state in the app's own words, such as "3 of 5 stars". */
    public String state = "";

    /** The text of the view that labels it. */
    public String labeledBy = "";

    /** The links in its text, each as "start-end", parted by spaces. */
    public String links = "";

    /** The ways in which it offers to scroll, such as "forward down". */
    public String scrollActions = "";

    public String error = "";

    public int[] bounds = new int[4];
    public final List<Node> children = new ArrayList<>();
  }
}
