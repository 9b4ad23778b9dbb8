package dev.thumbwright.agent.android;

import android.accessibilityservice.AccessibilityServiceInfo;
import android.app.UiAutomation;
import android.os.Build;
import android.os.Looper;
import android.os.SystemClock;
import android.text.TextUtils;
import android.util.SparseArray;
import android.view.accessibility.AccessibilityEvent;
import android.view.accessibility.AccessibilityNodeInfo;
import android.view.accessibility.AccessibilityWindowInfo;
import dev.thumbwright.agent.Failure;
import dev.thumbwright.agent.Key;
import dev.thumbwright.agent.Platform;
import dev.thumbwright.agent.Screen;
import java.util.ArrayList;
import java.util.List;

/** A UiAutomation of our own, with no instrumentation around it. */
final class AndroidAutomation implements Platform.Automation {
  /** Just after connecting, and during a transition, windows or their roots are missing. */
  private static final long PATIENCE_MS = 500;

  private static final long RETRY_MS = 50;

  private final UiAutomation automation;
  private final Object connection;

  private AndroidAutomation() {
    connection = Hidden.NEW_CONNECTION.call(null);
    automation =
        (UiAutomation) Hidden.NEW_AUTOMATION.call(null, Looper.getMainLooper(), connection);
  }

  static AndroidAutomation connect(Platform.Listener listener) {
    AndroidAutomation own = new AndroidAutomation();
    try {
      // Without the flag, TalkBack and every other service would stop.
      Hidden.CONNECT.call(own.automation, UiAutomation.FLAG_DONT_SUPPRESS_ACCESSIBILITY_SERVICES);
    } catch (RuntimeException e) {
      if (!e.toString().contains("already registered")) {
        // A connect that ran out of time is still registered, and would hold the slot for good.
        own.close();
        throw e;
      }
      throw new Failure(
          "AUTOMATION_BUSY", "another tool holds the device's one UI automation connection");
    }
    try {
      own.listen(listener);
      return own;
    } catch (RuntimeException e) {
      own.close();
      throw e;
    }
  }

  static void report(AccessibilityEvent event, Platform.Listener listener) {
    listener.onEvent();
    // Notifications come as the same type of event.
    if (event.getEventType() == AccessibilityEvent.TYPE_NOTIFICATION_STATE_CHANGED
        && TreeWalk.text(event.getClassName()).startsWith("android.widget.Toast")) {
      List<CharSequence> parts = new ArrayList<>();
      for (CharSequence part : event.getText()) {
        if (!TextUtils.isEmpty(part)) parts.add(part);
      }
      listener.onToast(TextUtils.join(" ", parts), TreeWalk.text(event.getPackageName()));
    }
  }

  @Override
  public List<Screen.Window> windows(
      List<Screen.Display> displays, boolean withTrees, Runnable betweenQueries) {
    long deadline = SystemClock.uptimeMillis() + PATIENCE_MS;
    while (true) {
      clearCache();
      List<Screen.Window> windows = new ArrayList<>();
      TreeWalk walk = new TreeWalk(withTrees);
      walk.betweenQueries = betweenQueries;
      SparseArray<List<AccessibilityWindowInfo>> all = automation.getWindowsOnAllDisplays();
      for (Screen.Display display : displays) {
        List<AccessibilityWindowInfo> own = all.get(display.id);
        if (own != null) windows.addAll(walk.windows(own, display));
      }
      if (isComplete(windows)) return windows;
      if (SystemClock.uptimeMillis() >= deadline) {
        // Some builds list no windows at all, and still give the active one's tree.
        AccessibilityNodeInfo root = windows.isEmpty() ? automation.getRootInActiveWindow() : null;
        if (root != null && !displays.isEmpty()) windows.add(walk.window(root, displays.get(0)));
        return windows;
      }
      SystemClock.sleep(RETRY_MS);
    }
  }

  @Override
  public Platform.Field focusedField(int display) {
    clearCache();
    AccessibilityNodeInfo node =
        AndroidField.within(automation.findFocus(AccessibilityNodeInfo.FOCUS_INPUT));
    if (node == null) node = AndroidField.within(automation.getRootInActiveWindow());
    if (node == null) return null;
    AccessibilityWindowInfo window = display == Key.FOCUSED_DISPLAY ? null : node.getWindow();
    return window == null || window.getDisplayId() == display ? new AndroidField(node) : null;
  }

  @Override
  public List<int[]> characterBounds(Screen.Display display, Screen.TextRange range) {
    clearCache();
    List<AccessibilityNodeInfo> roots = new ArrayList<>();
    List<AccessibilityWindowInfo> windows = automation.getWindowsOnAllDisplays().get(display.id);
    if (windows != null) {
      for (AccessibilityWindowInfo window : windows) roots.add(window.getRoot());
    }
    if (roots.isEmpty()) roots.add(automation.getRootInActiveWindow());
    AccessibilityNodeInfo node = CharacterBounds.findView(roots, display, range);
    return node == null ? new ArrayList<int[]>() : CharacterBounds.ask(node, range);
  }

  @Override
  public void close() {
    try {
      // A plain disconnect also sets the rotation lock, to the rotation that it saw on connecting.
      // That is not the user's own while an app forces landscape, or after the user changes it.
      Hidden.UNREGISTER.call(connection);
    } catch (RuntimeException e) {
      e.printStackTrace();
    }
    try {
      Hidden.DISCONNECT.call(automation);
    } catch (IllegalStateException alreadyDisconnected) {
      // It has ended its thread, and found the connection gone before it came to the rotation.
    } catch (RuntimeException e) {
      e.printStackTrace();
    }
  }

  private void listen(final Platform.Listener listener) {
    automation.setOnAccessibilityEventListener(
        new UiAutomation.OnAccessibilityEventListener() {
          @Override
          public void onAccessibilityEvent(AccessibilityEvent event) {
            report(event, listener);
          }
        });
    AccessibilityServiceInfo info = automation.getServiceInfo();
    info.flags |=
        AccessibilityServiceInfo.FLAG_RETRIEVE_INTERACTIVE_WINDOWS
            | AccessibilityServiceInfo.FLAG_INCLUDE_NOT_IMPORTANT_VIEWS
            | AccessibilityServiceInfo.FLAG_REPORT_VIEW_IDS;
    automation.setServiceInfo(info);
  }

  /** Apps miss events that would drop stale nodes, Compose above all. */
  private void clearCache() {
    if (Hidden.CLEAR_CACHE.isUsedOn(Build.VERSION.SDK_INT)) {
      Hidden.CLEAR_CACHE.call(automation);
      return;
    }
    AccessibilityServiceInfo info = automation.getServiceInfo();
    if (info == null) throw new IllegalStateException("the accessibility connection has gone");
    automation.setServiceInfo(info);
  }

  /** A window's package comes from its root. */
  private static boolean isComplete(List<Screen.Window> windows) {
    for (Screen.Window window : windows) {
      if (window.focused && window.app.isEmpty()) return false;
    }
    return !windows.isEmpty();
  }
}
