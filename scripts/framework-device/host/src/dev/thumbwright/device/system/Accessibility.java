package dev.thumbwright.device.system;

import android.accessibilityservice.AccessibilityServiceInfo;
import android.accessibilityservice.IAccessibilityServiceClient;
import android.content.pm.ParceledListSlice;
import android.os.IBinder;
import android.os.RemoteException;
import android.view.IWindow;
import android.view.accessibility.AccessibilityEvent;
import android.view.accessibility.AccessibilityManager;
import android.view.accessibility.IAccessibilityInteractionConnection;
import android.view.accessibility.IAccessibilityManager;
import android.view.accessibility.IAccessibilityManagerClient;
import com.android.internal.util.IntPair;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;

/**
 * The accessibility manager, for one UiAutomation at a time. As on a phone with no accessibility
 * service, accessibility is on only while that is connected, and the list of services is empty,
 * which keeps Compose silent.
 */
public final class Accessibility extends IAccessibilityManager.Default {
  private final List<IAccessibilityManagerClient> clients = new CopyOnWriteArrayList<>();
  private final Map<Integer, IAccessibilityInteractionConnection> connections =
      new ConcurrentHashMap<>();
  private volatile AutomationConnection automation;

  @Override
  public long addClient(IAccessibilityManagerClient client, int user) {
    clients.add(client);
    return IntPair.of(state(), AccessibilityEvent.TYPES_ALL_MASK);
  }

  @Override
  public List<AccessibilityServiceInfo> getEnabledAccessibilityServiceList(int feedback, int user) {
    return List.of();
  }

  @Override
  public ParceledListSlice<AccessibilityServiceInfo> getInstalledAccessibilityServiceList(
      int user) {
    return ParceledListSlice.emptyList();
  }

  @Override
  public WindowTransformationSpec getWindowTransformationSpec(int window) {
    return new WindowTransformationSpec();
  }

  @Override
  public int addAccessibilityInteractionConnection(
      IWindow window,
      IBinder leash,
      IAccessibilityInteractionConnection connection,
      String app,
      int user) {
    connections.put(Window.idOf(window), connection);
    onWindowsChanged();
    return Window.idOf(window);
  }

  @Override
  public void removeAccessibilityInteractionConnection(IWindow window) {
    connections.remove(Window.idOf(window));
  }

  @Override
  public synchronized void registerUiTestAutomationService(
      IBinder owner,
      IAccessibilityServiceClient client,
      AccessibilityServiceInfo info,
      int user,
      int flags)
      throws RemoteException {
    if (automation != null) {
      throw new IllegalStateException("UiAutomationService " + client + "already registered!");
    }
    automation = new AutomationConnection(client, info, connections);
    publishState();
    automation.open();
  }

  @Override
  public synchronized void unregisterUiTestAutomationService(IAccessibilityServiceClient client)
      throws RemoteException {
    if (automation == null || !automation.serves(client)) {
      throw new IllegalStateException("UiAutomationService " + client + " not registered!");
    }
    automation.close();
    automation = null;
    publishState();
  }

  @Override
  public void sendAccessibilityEvent(AccessibilityEvent event, int user) {
    AutomationConnection current = automation;
    if (current != null) current.deliver(event);
  }

  void onWindowsChanged() {
    sendAccessibilityEvent(new AccessibilityEvent(AccessibilityEvent.TYPE_WINDOWS_CHANGED), 0);
  }

  private int state() {
    return automation == null ? 0 : AccessibilityManager.STATE_FLAG_ACCESSIBILITY_ENABLED;
  }

  private void publishState() throws RemoteException {
    for (IAccessibilityManagerClient client : clients) client.setState(state());
  }
}
