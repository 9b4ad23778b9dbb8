package dev.thumbwright.agent;

/** One key event. Codes and meta states are those of KeyEvent. */
public final class Key {
  /** As a display: whichever has the focus. */
  public static final int FOCUSED_DISPLAY = -1;

  public final boolean down;
  public final int code;
  public final int meta;

  /** "keyboard", "dpad" or "gamepad". */
  public String source = "keyboard";

  public int display = FOCUSED_DISPLAY;
  public long downTime;
  public long eventTime;

  /** The first repeat marks a long press. */
  public int repeat;

  /** Injection returns only once the app has dealt with it. */
  public boolean awaitsApp;

  public Key(boolean down, int code, int meta) {
    this.down = down;
    this.code = code;
    this.meta = meta;
  }
}
