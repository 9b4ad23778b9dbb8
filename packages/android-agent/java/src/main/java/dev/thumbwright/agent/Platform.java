package dev.thumbwright.agent;

import java.util.List;
import java.util.Map;

/** All that the agent needs of Android. Nothing else in this package touches the framework. */
public interface Platform {
  int apiLevel();

  /** The clock of input events, in milliseconds. */
  long uptime();

  List<Screen.Display> displays();

  /** Frontmost first. */
  List<Screen.Task> tasks();

  boolean locked();

  /** Takes the device's one UiAutomation slot, or fails with AUTOMATION_BUSY. */
  Automation connect(Listener listener);

  /** Throws unless input can be injected, as far as that shows without injecting any. */
  void checkInput();

  /** False when Android refuses the event. So are the next two. */
  boolean inject(Motion motion);

  boolean inject(Key key);

  boolean injectAxes(int display, Map<Integer, Float> axes);

  /** The keys that type a text, or null when the key map lacks one of its characters. */
  List<Key> keysFor(String text);

  Clipboard clipboard();

  byte[] encodeJpeg(byte[] pixels, int width, int height, int quality);

  /** A display's picture at that size, as rows of RGBA bytes. The caller must not change them. */
  byte[] capturePixels(Screen.Display display, int width, int height);

  /** Hears of accessibility events. */
  interface Listener {
    void onEvent();

    void onToast(String text, String app);
  }

  /** The UiAutomation slot, while it is held. Nothing that it gives comes from a cache. */
  interface Automation {
    /** It runs betweenQueries before each node, and what that throws ends the walk. */
    List<Screen.Window> windows(
        List<Screen.Display> displays, boolean withTrees, Runnable betweenQueries);

    /** Null when no field on that display has the focus. */
    Field focusedField(int display);

    /** A rectangle for each of the characters that is in sight. Empty when the app does not say. */
    List<int[]> characterBounds(Screen.Display display, Screen.TextRange range);

    void close();
  }

  /** A text field. Each action answers whether the field took it. */
  interface Field {
    /** Null when it cannot be known, as in a password field. */
    String text();

    /** The two ends of the selection in either order, negative when unknown. */
    int[] selection();

    boolean setText(String text);

    boolean moveCursor(int position);

    boolean paste();
  }

  interface Clipboard {
    /** Throws unless the clipboard can be reached. It reads nothing. */
    void check();

    String text();

    void setText(String text);

    /**
     * Holds a text that may be secret. Running the result puts back what was there, whether or not
     * it is text. Throws, and changes nothing, when what is there cannot be read.
     */
    Runnable borrow(String text);
  }
}
