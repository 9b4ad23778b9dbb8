package dev.thumbwright.device.system;

import android.app.WindowConfiguration;
import android.graphics.Rect;
import android.os.IBinder;
import android.view.IWindow;
import android.view.IWindowId;
import android.view.IWindowSession;
import android.view.InputChannel;
import android.view.InsetsSourceControl;
import android.view.InsetsState;
import android.view.ViewRootImpl;
import android.view.WindowInsets;
import android.view.WindowLayout;
import android.view.WindowManager.LayoutParams;
import android.view.WindowManagerGlobal;
import android.view.WindowRelayoutResult;
import android.window.ClientWindowFrames;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Consumer;
import org.robolectric.shadow.api.Shadow;
import org.robolectric.util.ReflectionHelpers;

/** The window manager: order, frames and focus. Android's own WindowLayout computes the frames. */
public final class Windows extends IWindowSession.Default {
  /** The newest comes first. */
  private final List<Window> added = new CopyOnWriteArrayList<>();

  public volatile Consumer<Window> afterAdd = window -> {};

  private volatile Window focused;
  private String published = "";

  /** Null while the top activity has no window yet. */
  public Window focused() {
    return focused;
  }

  /** Every window, front first. */
  public List<Window> all() {
    List<ActivityRecord> stack = List.copyOf(Services.activities.stack);
    List<Window> all = new ArrayList<>(added);
    // A finishing activity is off the stack, and stays in front until it is destroyed.
    all.sort(
        Comparator.<Window>comparingInt(
                window -> window.activity == null ? -2 : stack.indexOf(window.activity))
            .thenComparing(window -> window.attributes.type == LayoutParams.TYPE_BASE_APPLICATION));
    return all;
  }

  public List<Window> visible() {
    return all().stream().filter(Window::isVisible).toList();
  }

  @Override
  public int addToDisplayAsUser(
      IWindow client,
      LayoutParams attributes,
      int visibility,
      int display,
      int user,
      int visibleTypes,
      InputChannel channel,
      InsetsState insets,
      InsetsSourceControl.Array controls,
      Rect parentFrame,
      float[] scale) {
    Window parent = find(attributes.token);
    boolean isPopup =
        attributes.type >= LayoutParams.FIRST_SUB_WINDOW
            && attributes.type <= LayoutParams.LAST_SUB_WINDOW;
    if (isPopup && parent == null) return WindowManagerGlobal.ADD_BAD_SUBWINDOW_TOKEN;
    ActivityRecord activity =
        isPopup ? parent.activity : Services.activities.find(attributes.token);
    if (activity == null && attributes.type <= LayoutParams.LAST_APPLICATION_WINDOW) {
      return WindowManagerGlobal.ADD_BAD_APP_TOKEN;
    }
    Window window = new Window(client, attributes, activity, isPopup ? parent : null);
    window.visibility = visibility;
    added.add(0, window);
    afterAdd.accept(window);
    insets.setDisplayFrame(Screen.BOUNDS);
    parentFrame.set(isPopup ? parent.frame : new Rect(0, 0, -1, -1));
    return WindowManagerGlobal.ADD_FLAG_IN_TOUCH_MODE | WindowManagerGlobal.ADD_FLAG_APP_VISIBLE;
  }

  @Override
  public int relayout(
      IWindow client,
      LayoutParams attributes,
      int width,
      int height,
      int visibility,
      int flags,
      int sequence,
      int syncSequence,
      WindowRelayoutResult result) {
    Window window = find(client.asBinder());
    if (window == null) return 0;
    if (attributes != null) window.attributes.copyFrom(attributes);
    window.visibility = visibility;
    InsetsState insets = new InsetsState();
    insets.setDisplayFrame(Screen.BOUNDS);
    ClientWindowFrames frames = new ClientWindowFrames();
    if (window.parent != null) frames.attachedFrame = new Rect(window.parent.frame);
    new WindowLayout()
        .computeFrames(
            window.attributes,
            insets,
            Screen.BOUNDS,
            Screen.BOUNDS,
            WindowConfiguration.WINDOWING_MODE_FULLSCREEN,
            width,
            height,
            WindowInsets.Type.defaultVisible(),
            1,
            frames);
    window.frame = new Rect(frames.frame);
    if (result != null) {
      result.frames.setTo(frames);
      result.insetsState.set(insets);
      ReflectionHelpers.callInstanceMethod(
          Shadow.extract(result.surfaceControl), "initializeNativeObject");
    }
    update();
    return 0;
  }

  @Override
  public void relayoutAsync(
      IWindow client,
      LayoutParams attributes,
      int width,
      int height,
      int visibility,
      int flags,
      int sequence,
      int syncSequence) {
    relayout(client, attributes, width, height, visibility, flags, sequence, syncSequence, null);
  }

  @Override
  public void remove(IBinder client) {
    added.remove(find(client));
    update();
  }

  @Override
  public IWindowId getWindowId(IBinder client) {
    return new IWindowId.Default() {
      @Override
      public IBinder asBinder() {
        return client;
      }
    };
  }

  /** Null when the token is not that of a window. */
  Window find(IBinder token) {
    return added.stream().filter(each -> each.client.asBinder() == token).findFirst().orElse(null);
  }

  void onDrawn(ViewRootImpl root) {
    Window window = find(root.getWindowToken());
    if (window == null || window.drawn) return;
    window.drawn = true;
    update();
  }

  void removeAllOf(String app) {
    for (Window window : added) {
      if (!app.equals(window.attributes.packageName)) continue;
      added.remove(window);
      try {
        WindowManagerGlobal.getInstance().removeView(window.root.getView(), true);
      } catch (RuntimeException e) {
        // The app may have crashed half-way through adding or drawing the window.
      }
    }
  }

  /** Moves the focus, and tells the screen and accessibility if any window has changed. */
  void update() {
    List<Window> visible = visible();
    Window next =
        visible.stream()
            .filter(window -> !window.has(LayoutParams.FLAG_NOT_FOCUSABLE))
            .filter(
                window -> window.activity == null || window.activity == Services.activities.top())
            .findFirst()
            .orElse(null);
    if (next != focused) {
      if (focused != null) focused.root.windowFocusChanged(false);
      if (next != null) next.root.windowFocusChanged(true);
      focused = next;
    }
    String state =
        focused + visible.stream().map(window -> window + " " + window.frame).toList().toString();
    if (state.equals(published)) return;
    published = state;
    Services.screen.invalidate();
    Services.accessibility.onWindowsChanged();
  }
}
