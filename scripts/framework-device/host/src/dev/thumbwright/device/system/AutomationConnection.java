package dev.thumbwright.device.system;

import android.accessibilityservice.AccessibilityServiceInfo;
import android.accessibilityservice.IAccessibilityServiceClient;
import android.accessibilityservice.IAccessibilityServiceConnection;
import android.graphics.Region;
import android.os.Binder;
import android.os.Bundle;
import android.os.IBinder;
import android.os.Parcel;
import android.os.RemoteException;
import android.os.SystemClock;
import android.view.WindowManager.LayoutParams;
import android.view.accessibility.AccessibilityEvent;
import android.view.accessibility.AccessibilityNodeInfo;
import android.view.accessibility.AccessibilityWindowInfo;
import android.view.accessibility.IAccessibilityInteractionConnection;
import android.view.accessibility.IAccessibilityInteractionConnectionCallback;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;

/** The system's end of a UiAutomation. It passes each query to the window that can answer it. */
final class AutomationConnection extends IAccessibilityServiceConnection.Default {
  private static final AtomicInteger LAST_ID = new AtomicInteger(1000);

  /** An app answers a caller from another process through its main thread's queue. */
  private static final int CALLER_PID = -1;

  private final int id = LAST_ID.incrementAndGet();
  private final IAccessibilityServiceClient client;
  private final Map<Integer, IAccessibilityInteractionConnection> connections;
  private volatile AccessibilityServiceInfo info;

  AutomationConnection(
      IAccessibilityServiceClient client,
      AccessibilityServiceInfo info,
      Map<Integer, IAccessibilityInteractionConnection> connections) {
    this.client = client;
    this.info = info;
    this.connections = connections;
  }

  void open() throws RemoteException {
    client.init(this, id, new Binder());
  }

  void close() throws RemoteException {
    client.init(null, id, null);
  }

  boolean serves(IAccessibilityServiceClient other) {
    return client.asBinder() == other.asBinder();
  }

  void deliver(AccessibilityEvent event) {
    if (event.getEventType() == AccessibilityEvent.TYPE_WINDOWS_CHANGED && !tracksWindows()) return;
    AccessibilityEvent copy = new AccessibilityEvent(event);
    copy.setEventTime(SystemClock.uptimeMillis());
    copy.setConnectionId(id);
    copy.setSealed(true);
    try {
      client.onAccessibilityEvent(copy, true);
    } catch (RemoteException e) {
      throw e.rethrowAsRuntimeException();
    }
  }

  @Override
  public AccessibilityServiceInfo getServiceInfo() {
    return info;
  }

  @Override
  public void setServiceInfo(AccessibilityServiceInfo info) {
    this.info = info;
  }

  /** Like Android's, the list ends with the first window that takes every touch. */
  @Override
  public AccessibilityWindowInfo.WindowListSparseArray getWindows() {
    List<AccessibilityWindowInfo> listed = new ArrayList<>();
    List<Window> windows = tracksWindows() ? Services.windows.visible() : List.of();
    for (Window window : windows) {
      if (window.has(LayoutParams.FLAG_NOT_TOUCHABLE) || !connections.containsKey(window.id())) {
        continue;
      }
      listed.add(describe(window, windows.size() - windows.indexOf(window)));
      if (window.isTouchModal() || window.frame.contains(Screen.BOUNDS)) break;
    }
    AccessibilityWindowInfo.WindowListSparseArray byDisplay =
        new AccessibilityWindowInfo.WindowListSparseArray();
    if (tracksWindows()) byDisplay.put(0, listed);
    return byDisplay;
  }

  @Override
  public AccessibilityWindowInfo getWindow(int window) {
    List<AccessibilityWindowInfo> listed = getWindows().get(0, List.of());
    return listed.stream().filter(each -> each.getId() == window).findFirst().orElse(null);
  }

  @Override
  public String[] findAccessibilityNodeInfoByAccessibilityId(
      int window,
      long node,
      int interaction,
      IAccessibilityInteractionConnectionCallback callback,
      int prefetch,
      long thread,
      Bundle arguments)
      throws RemoteException {
    IAccessibilityInteractionConnection app = connectionOf(window);
    if (app == null) return null;
    app.findAccessibilityNodeInfoByAccessibilityId(
        node,
        null,
        interaction,
        parcelled(callback),
        fetchFlags() | prefetch,
        CALLER_PID,
        thread,
        null,
        null,
        arguments);
    return new String[0];
  }

  @Override
  public String[] findFocus(
      int window,
      long node,
      int type,
      int interaction,
      IAccessibilityInteractionConnectionCallback callback,
      long thread)
      throws RemoteException {
    IAccessibilityInteractionConnection app = connectionOf(window);
    if (app == null) return null;
    app.findFocus(
        node,
        type,
        null,
        interaction,
        parcelled(callback),
        fetchFlags(),
        CALLER_PID,
        thread,
        null,
        null);
    return new String[0];
  }

  @Override
  public boolean performAccessibilityAction(
      int window,
      long node,
      int action,
      Bundle arguments,
      int interaction,
      IAccessibilityInteractionConnectionCallback callback,
      long thread)
      throws RemoteException {
    IAccessibilityInteractionConnection app = connectionOf(window);
    if (app == null) return false;
    app.performAccessibilityAction(
        node, action, arguments, interaction, callback, fetchFlags(), CALLER_PID, thread);
    return true;
  }

  private IAccessibilityInteractionConnection connectionOf(int window) {
    boolean meansFocused =
        window == AccessibilityWindowInfo.ACTIVE_WINDOW_ID
            || window == AccessibilityWindowInfo.ANY_WINDOW_ID;
    if (!meansFocused) return connections.get(window);
    Window focused = Services.windows.focused();
    return focused == null ? null : connections.get(focused.id());
  }

  private AccessibilityWindowInfo describe(Window window, int layer) {
    AccessibilityWindowInfo described = new AccessibilityWindowInfo();
    boolean isFocused = window == Services.windows.focused();
    described.setId(window.id());
    described.setConnectionId(id);
    described.setDisplayId(0);
    described.setType(
        window.activity == null
            ? AccessibilityWindowInfo.TYPE_SYSTEM
            : AccessibilityWindowInfo.TYPE_APPLICATION);
    described.setTitle(window.attributes.accessibilityTitle);
    described.setLayer(layer);
    described.setRegionInScreen(new Region(window.frame));
    described.setFocused(isFocused);
    described.setActive(isFocused);
    return described;
  }

  private boolean tracksWindows() {
    return has(AccessibilityServiceInfo.FLAG_RETRIEVE_INTERACTIVE_WINDOWS);
  }

  private int fetchFlags() {
    return AccessibilityNodeInfo.FLAG_SERVICE_IS_ACCESSIBILITY_TOOL
        | (has(AccessibilityServiceInfo.FLAG_REPORT_VIEW_IDS)
            ? AccessibilityNodeInfo.FLAG_SERVICE_REQUESTS_REPORT_VIEW_IDS
            : 0)
        | (has(AccessibilityServiceInfo.FLAG_INCLUDE_NOT_IMPORTANT_VIEWS)
            ? AccessibilityNodeInfo.FLAG_SERVICE_REQUESTS_INCLUDE_NOT_IMPORTANT_VIEWS
            : 0);
  }

  private boolean has(int flag) {
    return (info.flags & flag) != 0;
  }

  /** Sends an answer through a Parcel, so that it loses what it would between two processes. */
  private static IAccessibilityInteractionConnectionCallback parcelled(
      IAccessibilityInteractionConnectionCallback callback) {
    IBinder remote =
        new Binder() {
          @Override
          protected boolean onTransact(int code, Parcel data, Parcel reply, int flags)
              throws RemoteException {
            return callback.asBinder().transact(code, data, reply, flags);
          }
        };
    return IAccessibilityInteractionConnectionCallback.Stub.asInterface(remote);
  }
}
