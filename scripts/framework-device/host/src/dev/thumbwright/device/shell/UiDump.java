package dev.thumbwright.device.shell;

import android.accessibilityservice.AccessibilityServiceInfo;
import android.app.UiAutomation;
import android.app.UiAutomationConnection;
import android.graphics.Rect;
import android.os.HandlerThread;
import android.util.Xml;
import android.view.accessibility.AccessibilityNodeInfo;
import android.view.accessibility.AccessibilityWindowInfo;
import dev.thumbwright.device.system.Screen;
import java.io.IOException;
import java.util.List;
import java.util.concurrent.TimeoutException;
import org.xmlpull.v1.XmlSerializer;

/**
 * Prints what `uiautomator dump` writes to its file. That program is not in the framework's jar, so
 * this follows its steps on Android's own UiAutomation.
 */
final class UiDump {
  private static final long IDLE_MS = 1000;
  private static final long IDLE_TIMEOUT_MS = 10_000;
  private static final int KILLED = 137;

  private final XmlSerializer xml = Xml.newSerializer();

  private UiDump() {}

  static void run(List<String> args, Output output) throws IOException {
    HandlerThread thread = new HandlerThread("uiautomator");
    thread.start();
    UiAutomation automation = new UiAutomation(thread.getLooper(), new UiAutomationConnection());
    try {
      automation.connect();
    } catch (IllegalStateException alreadyRegistered) {
      thread.quit();
      output.fail(KILLED, "Killed ");
      return;
    }
    try {
      new UiDump().dump(automation, args, output);
    } catch (TimeoutException e) {
      output.fail(0, "ERROR: could not get idle state.");
    } finally {
      automation.disconnect();
      thread.quit();
    }
  }

  private void dump(UiAutomation automation, List<String> args, Output output)
      throws IOException, TimeoutException {
    boolean everyWindow = args.contains("--windows");
    AccessibilityServiceInfo info = automation.getServiceInfo();
    if (args.contains("--compressed")) {
      info.flags &= ~AccessibilityServiceInfo.FLAG_INCLUDE_NOT_IMPORTANT_VIEWS;
    }
    if (everyWindow) info.flags |= AccessibilityServiceInfo.FLAG_RETRIEVE_INTERACTIVE_WINDOWS;
    automation.setServiceInfo(info);
    automation.waitForIdle(IDLE_MS, IDLE_TIMEOUT_MS);
    AccessibilityNodeInfo root = everyWindow ? null : automation.getRootInActiveWindow();
    if (root == null && !everyWindow) {
      output.fail(0, "ERROR: null root node returned by UiTestAutomationBridge.");
      return;
    }
    xml.setOutput(output.bytes, "UTF-8");
    xml.startDocument("UTF-8", true);
    if (everyWindow) windows(automation.getWindows());
    else hierarchy(root);
    xml.endDocument();
  }

  private void windows(List<AccessibilityWindowInfo> windows) throws IOException {
    xml.startTag("", "displays").startTag("", "display").attribute("", "id", "0");
    for (AccessibilityWindowInfo window : windows) {
      Rect bounds = new Rect();
      window.getBoundsInScreen(bounds);
      xml.startTag("", "window");
      attribute("index", windows.indexOf(window));
      attribute("id", window.getId());
      attribute("title", window.getTitle());
      attribute("bounds", bounds.toShortString());
      attribute("active", window.isActive());
      attribute("focused", window.isFocused());
      attribute("accessibility-focused", window.isAccessibilityFocused());
      attribute("layer", window.getLayer());
      attribute("type", AccessibilityWindowInfo.typeToString(window.getType()));
      AccessibilityNodeInfo root = window.getRoot();
      if (root != null) hierarchy(root);
      xml.endTag("", "window");
    }
    xml.endTag("", "display").endTag("", "displays");
  }

  private void hierarchy(AccessibilityNodeInfo root) throws IOException {
    xml.startTag("", "hierarchy").attribute("", "rotation", "0");
    node(root, 0);
    xml.endTag("", "hierarchy");
  }

  private void node(AccessibilityNodeInfo node, int index) throws IOException {
    Rect bounds = new Rect();
    node.getBoundsInScreen(bounds);
    if (!bounds.intersect(Screen.BOUNDS)) bounds.setEmpty();
    xml.startTag("", "node");
    attribute("index", index);
    attribute("text", node.getText());
    attribute("resource-id", node.getViewIdResourceName());
    attribute("class", node.getClassName());
    attribute("package", node.getPackageName());
    attribute("content-desc", node.getContentDescription());
    attribute("checkable", node.isCheckable());
    attribute("checked", node.isChecked());
    attribute("clickable", node.isClickable());
    attribute("enabled", node.isEnabled());
    attribute("focusable", node.isFocusable());
    attribute("focused", node.isFocused());
    attribute("scrollable", node.isScrollable());
    attribute("long-clickable", node.isLongClickable());
    attribute("password", node.isPassword());
    attribute("selected", node.isSelected());
    attribute("bounds", bounds.toShortString());
    attribute("drawing-order", node.getDrawingOrder());
    attribute("hint", node.getHintText());
    for (int i = 0; i < node.getChildCount(); i++) {
      AccessibilityNodeInfo child = node.getChild(i);
      if (child != null && child.isVisibleToUser()) node(child, i);
    }
    xml.endTag("", "node");
  }

  /** Like Android's dumper, it writes a dot for each character that XML cannot hold. */
  private void attribute(String name, Object value) throws IOException {
    String text = value == null ? "" : value.toString();
    xml.attribute("", name, text.replaceAll("[\\p{Cc}&&[^\\t\\n\\r]]", "."));
  }
}
