package dev.thumbwright.agent.android;

import android.app.ActivityManager;
import android.graphics.Rect;
import android.os.Build;
import android.os.SystemClock;
import android.view.Display;
import android.view.InputEvent;
import dev.thumbwright.agent.Key;
import dev.thumbwright.agent.Motion;
import dev.thumbwright.agent.Platform;
import dev.thumbwright.agent.Screen;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;

/** The real thing. It talks to system services directly, because the shell user has no Context. */
final class AndroidPlatform implements Platform {
  // InputManager's injection modes.
  private static final int ASYNC = 0;
  private static final int WAIT_FOR_RESULT = 1;
  private static final int WAIT_FOR_FINISH = 2;

  /** Display.TYPE_WIFI. The overlay and virtual types follow it. */
  private static final int FIRST_VIRTUAL_TYPE = 3;

  private static final int MOST_TASKS = 16;

  private final Clipboard clipboard = new AndroidClipboard(this::locked);
  private final Capture capture = new Capture();

  @Override
  public int apiLevel() {
    return Build.VERSION.SDK_INT;
  }

  @Override
  public long uptime() {
    return SystemClock.uptimeMillis();
  }

  static Object displayInfo(int id) {
    return Hidden.DISPLAY_INFO.call(Hidden.DISPLAY_MANAGER.call(null), id);
  }

  @Override
  public List<Screen.Display> displays() {
    List<Screen.Display> displays = new ArrayList<>();
    int[] ids = ((int[]) Hidden.DISPLAY_IDS.call(Hidden.DISPLAY_MANAGER.call(null))).clone();
    Arrays.sort(ids);
    for (int id : ids) {
      Object info = displayInfo(id);
      if (info == null || Mirror.NAME.equals(Hidden.DISPLAY_NAME.get(info))) continue;
      Screen.Display display = new Screen.Display();
      display.id = id;
      display.uniqueId = TreeWalk.text((String) Hidden.DISPLAY_UNIQUE_ID.get(info));
      display.name = TreeWalk.text((String) Hidden.DISPLAY_NAME.get(info));
      display.width = (Integer) Hidden.DISPLAY_WIDTH.get(info);
      display.height = (Integer) Hidden.DISPLAY_HEIGHT.get(info);
      display.rotation = (Integer) Hidden.DISPLAY_ROTATION.get(info);
      display.density = (Integer) Hidden.DISPLAY_DENSITY.get(info);
      int state = (Integer) Hidden.DISPLAY_STATE.get(info);
      display.on =
          state != Display.STATE_OFF
              && state != Display.STATE_DOZE
              && state != Display.STATE_DOZE_SUSPEND;
      display.virtual = (Integer) Hidden.DISPLAY_TYPE.get(info) >= FIRST_VIRTUAL_TYPE;
      displays.add(display);
    }
    return displays;
  }

  @Override
  public List<Screen.Task> tasks() {
    List<Screen.Task> tasks = new ArrayList<>();
    for (Object each :
        (List<?>) Hidden.TASKS.call(Hidden.ACTIVITY_MANAGER.call(null), MOST_TASKS)) {
      ActivityManager.RunningTaskInfo info = (ActivityManager.RunningTaskInfo) each;
      if (info.topActivity == null) continue;
      Screen.Task task = new Screen.Task();
      task.id = info.taskId;
      task.depth = info.numActivities;
      task.display = (Integer) Hidden.TASK_DISPLAY.get(info);
      task.app = info.topActivity.getPackageName();
      task.activity = info.topActivity.getClassName();
      Object window = Hidden.WINDOW_CONFIGURATION.get(Hidden.TASK_CONFIGURATION.get(info));
      task.bounds = TreeWalk.corners((Rect) Hidden.WINDOW_BOUNDS.call(window));
      tasks.add(task);
    }
    return tasks;
  }

  @Override
  public boolean locked() {
    return (Boolean) Hidden.IS_LOCKED.call(Hidden.WINDOW_MANAGER.call(null));
  }

  @Override
  public Automation connect(Listener listener) {
    return AndroidAutomation.connect(listener);
  }

  @Override
  public void checkInput() {
    inputManager();
    injector().member();
    Hidden.SET_EVENT_DISPLAY.member();
    keysFor("a");
  }

  /** Only what starts a touch or a press waits, as only that can find no window to take it. */
  @Override
  public boolean inject(Motion motion) {
    boolean lands = motion.action == Motion.DOWN || motion.action == Motion.POINTER_DOWN;
    return inject(InputEvents.touch(motion), lands ? WAIT_FOR_RESULT : ASYNC);
  }

  @Override
  public boolean inject(Key key) {
    int mode = key.down && key.repeat == 0 ? WAIT_FOR_RESULT : ASYNC;
    return inject(InputEvents.key(key), key.awaitsApp ? WAIT_FOR_FINISH : mode);
  }

  @Override
  public boolean injectAxes(int display, Map<Integer, Float> axes) {
    return inject(InputEvents.axes(display, axes, uptime()), WAIT_FOR_RESULT);
  }

  @Override
  public List<Key> keysFor(String text) {
    return InputEvents.keysFor(text);
  }

  @Override
  public Clipboard clipboard() {
    return clipboard;
  }

  @Override
  public byte[] encodeJpeg(byte[] pixels, int width, int height, int quality) {
    return Capture.encode(ByteBuffer.wrap(pixels), width, height, quality);
  }

  @Override
  public byte[] capturePixels(Screen.Display display, int width, int height) {
    return capture.pixels(display, width, height).array();
  }

  /** Not through UiAutomation, which needs the slot and waits for animations. */
  private boolean inject(InputEvent event, int mode) {
    return (Boolean) injector().call(inputManager(), event, mode);
  }

  private Hidden injector() {
    return Hidden.INJECT.isUsedOn(apiLevel()) ? Hidden.INJECT : Hidden.OLD_INJECT;
  }

  private Object inputManager() {
    boolean isGlobal = Hidden.INPUT_MANAGER.isUsedOn(apiLevel());
    return (isGlobal ? Hidden.INPUT_MANAGER : Hidden.OLD_INPUT_MANAGER).call(null);
  }
}
