package dev.thumbwright.device.system;

import android.graphics.Rect;
import android.view.IWindow;
import android.view.View;
import android.view.ViewRootImpl;
import android.view.WindowManager.LayoutParams;
import java.lang.ref.WeakReference;
import org.robolectric.util.ReflectionHelpers;

/** What the window manager knows of one window. */
public final class Window {
  public final LayoutParams attributes = new LayoutParams();
  public final ViewRootImpl root;

  /** Null for a window of no activity. */
  public final ActivityRecord activity;

  /** The window that a popup belongs to, or null. */
  public final Window parent;

  public volatile Rect frame = new Rect();

  final IWindow client;
  volatile int visibility;
  volatile boolean drawn;

  Window(IWindow client, LayoutParams attributes, ActivityRecord activity, Window parent) {
    this.client = client;
    this.attributes.copyFrom(attributes);
    this.activity = activity;
    this.parent = parent;
    root = ReflectionHelpers.<WeakReference<ViewRootImpl>>getField(client, "mViewAncestor").get();
  }

  /** Its number for accessibility and dumpsys. */
  public int id() {
    return idOf(client);
  }

  static int idOf(IWindow client) {
    return System.identityHashCode(client) >>> 4;
  }

  public boolean isVisible() {
    return drawn
        && visibility == View.VISIBLE
        && (activity == null || activity.visible)
        && (parent == null || parent.isVisible());
  }

  public boolean has(int flag) {
    return (attributes.flags & flag) != 0;
  }

  /** Whether it takes the touches outside its frame too. */
  boolean isTouchModal() {
    return !has(LayoutParams.FLAG_NOT_FOCUSABLE | LayoutParams.FLAG_NOT_TOUCH_MODAL);
  }

  /** As dumpsys names it. */
  @Override
  public String toString() {
    return "Window{%x u0 %s}".formatted(id(), attributes.getTitle());
  }
}
