package dev.thumbwright.device.system;

import android.hardware.input.IInputManager;
import android.hardware.input.InputManager;
import android.os.SystemClock;
import android.view.InputDevice;
import android.view.InputEvent;
import android.view.KeyCharacterMap;
import android.view.KeyEvent;
import android.view.MotionEvent;
import android.view.WindowManager.LayoutParams;
import java.util.function.BiConsumer;

/** The input dispatcher: it picks a window, whose own ViewRootImpl then handles the event. */
public final class Input extends IInputManager.Default {
  private static final long FOCUS_TIMEOUT_MS = 5000;

  /** Runs on the main thread once a window has handled the start of a touch. */
  public BiConsumer<Window, MotionEvent> afterDown = (window, down) -> {};

  private Window touched;

  @Override
  public int[] getInputDeviceIds() {
    return new int[] {KeyCharacterMap.VIRTUAL_KEYBOARD};
  }

  @Override
  public InputDevice getInputDevice(int id) {
    if (id != KeyCharacterMap.VIRTUAL_KEYBOARD) return null;
    return new InputDevice.Builder()
        .setId(id)
        .setName("Virtual")
        .setSources(InputDevice.SOURCE_KEYBOARD | InputDevice.SOURCE_DPAD)
        .setKeyboardType(InputDevice.KEYBOARD_TYPE_ALPHABETIC)
        .setKeyCharacterMap(KeyCharacterMap.load(id))
        .build();
  }

  @Override
  public boolean injectInputEventToTarget(InputEvent event, int mode, int uid) {
    return injectInputEvent(event, mode);
  }

  @Override
  public boolean injectInputEvent(InputEvent event, int mode) {
    boolean isTouch =
        event instanceof MotionEvent && event.isFromSource(InputDevice.SOURCE_CLASS_POINTER);
    boolean taken = isTouch ? touch(((MotionEvent) event).copy()) : toFocus(event.copy());
    if (mode == InputManager.INJECT_INPUT_EVENT_MODE_WAIT_FOR_FINISH) MainThread.run(() -> {});
    return taken || mode == InputManager.INJECT_INPUT_EVENT_MODE_ASYNC;
  }

  private boolean toFocus(InputEvent event) {
    if (event instanceof KeyEvent key && key.getKeyCode() == KeyEvent.KEYCODE_HOME) {
      if (key.getAction() == KeyEvent.ACTION_UP) MainThread.post(Services.activities::goHome);
      return true;
    }
    // Android holds a key back until the top activity has a window.
    long deadline = System.currentTimeMillis() + FOCUS_TIMEOUT_MS;
    Window window;
    while ((window = Services.windows.focused()) == null) {
      if (System.currentTimeMillis() > deadline) return false;
      SystemClock.sleep(10);
    }
    window.root.dispatchInputEvent(event);
    return true;
  }

  private synchronized boolean touch(MotionEvent event) {
    int action = event.getActionMasked();
    if (action == MotionEvent.ACTION_DOWN) {
      if (touched != null) send(touched, event, MotionEvent.ACTION_CANCEL);
      touched = pickWindow(event);
    }
    Window window = touched;
    if (window == null) return false;
    send(window, event, event.getAction());
    if (action == MotionEvent.ACTION_DOWN) MainThread.post(() -> afterDown.accept(window, event));
    if (action == MotionEvent.ACTION_UP || action == MotionEvent.ACTION_CANCEL) touched = null;
    return true;
  }

  /** InputDispatcher.findTouchedWindowAtLocked, and ActivityRecordInputSink below an activity. */
  private static Window pickWindow(MotionEvent down) {
    for (Window window : Services.windows.visible()) {
      if (window.activity != null && window.activity != Services.activities.top()) continue;
      boolean isHit =
          window.isTouchModal() || window.frame.contains((int) down.getX(), (int) down.getY());
      if (isHit && !window.has(LayoutParams.FLAG_NOT_TOUCHABLE)) return window;
      if (window.has(LayoutParams.FLAG_WATCH_OUTSIDE_TOUCH)) {
        send(window, down, MotionEvent.ACTION_OUTSIDE);
      }
    }
    return null;
  }

  private static void send(Window window, MotionEvent event, int action) {
    MotionEvent copy = event.copy();
    copy.setAction(action);
    copy.offsetLocation(-window.frame.left, -window.frame.top);
    window.root.dispatchInputEvent(copy);
  }
}
