package dev.thumbwright.agent;

import java.util.ArrayList;
import java.util.List;

/** One touch event. The numbers are those of MotionEvent. */
public final class Motion {
  public static final int DOWN = 0;
  public static final int UP = 1;
  public static final int MOVE = 2;
  public static final int CANCEL = 3;
  public static final int POINTER_DOWN = 5;
  public static final int POINTER_UP = 6;

  public int action;

  /** Which of the pointers lands or lifts. */
  public int index;

  /** The lifting finger must not click. */
  public boolean cancelled;

  public int display;
  public long downTime;
  public long eventTime;

  /** Every finger that is down, by rising id. */
  public final List<Pointer> pointers = new ArrayList<>();

  public static final class Pointer {
    public final int id;
    public final float x;
    public final float y;

    public Pointer(int id, float x, float y) {
      this.id = id;
      this.x = x;
      this.y = y;
    }
  }
}
