package dev.thumbwright.agent.android;

import dev.thumbwright.agent.Failure;
import java.lang.reflect.AccessibleObject;
import java.lang.reflect.Constructor;
import java.lang.reflect.Field;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;

/**
 * Every member outside the public SDK of API 30 that the agent reaches, and the API levels on which
 * it does. All reflection goes through this list, and "build.sh sweep" checks it.
 */
enum Hidden {
  NEW_CONNECTION("android.app.UiAutomationConnection", "void <init>()"),
  UNREGISTER(
      "android.app.UiAutomationConnection", "void unregisterUiTestAutomationServiceLocked()"),
  NEW_AUTOMATION(
      "android.app.UiAutomation",
      "void <init>(android.os.Looper,android.app.IUiAutomationConnection)"),
  CONNECT("android.app.UiAutomation", "void connect(int)"),
  DISCONNECT("android.app.UiAutomation", "void disconnect()"),
  CLEAR_CACHE("android.app.UiAutomation", "boolean clearCache()", 34, Integer.MAX_VALUE),
  SUPPLEMENTAL_DESCRIPTION(
      "android.view.accessibility.AccessibilityNodeInfo",
      "java.lang.CharSequence getSupplementalDescription()",
      36,
      Integer.MAX_VALUE),

  OLD_INPUT_MANAGER(
      "android.hardware.input.InputManager",
      "static android.hardware.input.InputManager getInstance()",
      30,
      33),
  OLD_INJECT(
      "android.hardware.input.InputManager",
      "boolean injectInputEvent(android.view.InputEvent,int)",
      30,
      33),
  INPUT_MANAGER(
      "android.hardware.input.InputManagerGlobal",
      "static android.hardware.input.InputManagerGlobal getInstance()",
      34,
      Integer.MAX_VALUE),
  INJECT(
      "android.hardware.input.InputManagerGlobal",
      "boolean injectInputEvent(android.view.InputEvent,int)",
      34,
      Integer.MAX_VALUE),
  SET_EVENT_DISPLAY("android.view.InputEvent", "void setDisplayId(int)"),

  DISPLAY_MANAGER(
      "android.hardware.display.DisplayManagerGlobal",
      "static android.hardware.display.DisplayManagerGlobal getInstance()"),
  DISPLAY_IDS("android.hardware.display.DisplayManagerGlobal", "int[] getDisplayIds()"),
  DISPLAY_INFO(
      "android.hardware.display.DisplayManagerGlobal",
      "android.view.DisplayInfo getDisplayInfo(int)"),
  DISPLAY_NAME("android.view.DisplayInfo", "java.lang.String name"),
  DISPLAY_UNIQUE_ID("android.view.DisplayInfo", "java.lang.String uniqueId"),
  DISPLAY_WIDTH("android.view.DisplayInfo", "int logicalWidth"),
  DISPLAY_HEIGHT("android.view.DisplayInfo", "int logicalHeight"),
  DISPLAY_DENSITY("android.view.DisplayInfo", "int logicalDensityDpi"),
  DISPLAY_ROTATION("android.view.DisplayInfo", "int rotation"),
  DISPLAY_STATE("android.view.DisplayInfo", "int state"),
  DISPLAY_TYPE("android.view.DisplayInfo", "int type"),
  DISPLAY_LAYER_STACK("android.view.DisplayInfo", "int layerStack", 30, 33),

  WINDOW_MANAGER(
      "android.view.WindowManagerGlobal",
      "static android.view.IWindowManager getWindowManagerService()"),
  IS_LOCKED("android.view.IWindowManager", "boolean isKeyguardLocked()"),
  ACTIVITY_MANAGER(
      "android.app.ActivityManager", "static android.app.IActivityManager getService()"),
  CURRENT_USER("android.app.ActivityManager", "static int getCurrentUser()"),
  TASKS("android.app.IActivityManager", "java.util.List getTasks(int)"),
  TASK_DISPLAY("android.app.TaskInfo", "int displayId"),
  TASK_CONFIGURATION("android.app.TaskInfo", "android.content.res.Configuration configuration"),
  WINDOW_CONFIGURATION(
      "android.content.res.Configuration", "android.app.WindowConfiguration windowConfiguration"),
  WINDOW_BOUNDS("android.app.WindowConfiguration", "android.graphics.Rect getBounds()"),

  SERVICE("android.os.ServiceManager", "static android.os.IBinder getService(java.lang.String)"),
  AS_CLIPBOARD(
      "android.content.IClipboard$Stub",
      "static android.content.IClipboard asInterface(android.os.IBinder)"),
  // Their parameters differ by version and vendor.
  HAS_CLIP("android.content.IClipboard", "boolean hasPrimaryClip(*)"),
  GET_CLIP("android.content.IClipboard", "android.content.ClipData getPrimaryClip(*)"),
  SET_CLIP("android.content.IClipboard", "void setPrimaryClip(*)"),
  CLEAR_CLIP("android.content.IClipboard", "void clearPrimaryClip(*)"),

  MIRROR(
      "android.hardware.display.DisplayManager",
      "static android.hardware.display.VirtualDisplay"
          + " createVirtualDisplay(java.lang.String,int,int,int,android.view.Surface)",
      34,
      Integer.MAX_VALUE),
  CREATE_DISPLAY(
      "android.view.SurfaceControl",
      "static android.os.IBinder createDisplay(java.lang.String,boolean)",
      30,
      33),
  DESTROY_DISPLAY(
      "android.view.SurfaceControl", "static void destroyDisplay(android.os.IBinder)", 30, 33),
  OPEN_TRANSACTION("android.view.SurfaceControl", "static void openTransaction()", 30, 33),
  CLOSE_TRANSACTION("android.view.SurfaceControl", "static void closeTransaction()", 30, 33),
  SET_SURFACE(
      "android.view.SurfaceControl",
      "static void setDisplaySurface(android.os.IBinder,android.view.Surface)",
      30,
      33),
  SET_PROJECTION(
      "android.view.SurfaceControl",
      "static void"
          + " setDisplayProjection(android.os.IBinder,int,android.graphics.Rect,android.graphics.Rect)",
      30,
      33),
  SET_LAYER_STACK(
      "android.view.SurfaceControl",
      "static void setDisplayLayerStack(android.os.IBinder,int)",
      30,
      33);

  final String owner;

  /** As Java would declare it, with no spaces among the parameters. A star is any parameters. */
  final String signature;

  private final int firstApi;
  private final int lastApi;
  private volatile AccessibleObject member;

  Hidden(String owner, String signature) {
    this(owner, signature, 30, Integer.MAX_VALUE);
  }

  Hidden(String owner, String signature, int firstApi, int lastApi) {
    this.owner = owner;
    this.signature = signature;
    this.firstApi = firstApi;
    this.lastApi = lastApi;
  }

  boolean isUsedOn(int api) {
    return api >= firstApi && api <= lastApi;
  }

  /** The target is null for a static method or a constructor. What it throws is passed on. */
  Object call(Object target, Object... args) {
    try {
      if (member() instanceof Method) return ((Method) member()).invoke(target, args);
      return ((Constructor<?>) member()).newInstance(args);
    } catch (InvocationTargetException e) {
      if (e.getCause() instanceof RuntimeException) throw (RuntimeException) e.getCause();
      throw new Failure("AGENT_FAILED", signature + " threw " + e.getCause());
    } catch (ReflectiveOperationException e) {
      throw unsupported(e);
    }
  }

  Object get(Object target) {
    try {
      return ((Field) member()).get(target);
    } catch (IllegalAccessException e) {
      throw unsupported(e);
    }
  }

  Class<?>[] parameterTypes() {
    return ((Method) member()).getParameterTypes();
  }

  AccessibleObject member() {
    if (member == null) {
      try {
        AccessibleObject found = Members.find(Class.forName(owner), signature);
        found.setAccessible(true);
        member = found;
      } catch (ReflectiveOperationException e) {
        throw unsupported(e);
      }
    }
    return member;
  }

  private Failure unsupported(Exception cause) {
    return new Failure(
        "UNSUPPORTED", "this Android lacks " + signature + " in " + owner + " (" + cause + ")");
  }
}
