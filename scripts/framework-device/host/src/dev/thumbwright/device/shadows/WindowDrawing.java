package dev.thumbwright.device.shadows;

import android.graphics.Rect;
import android.os.SystemClock;
import android.view.ViewRootImpl;
import android.view.ViewTreeObserver;
import dev.thumbwright.device.system.Services;
import org.robolectric.annotation.ClassName;
import org.robolectric.annotation.Implementation;
import org.robolectric.annotation.Implements;
import org.robolectric.shadows.ShadowViewRootImpl;
import org.robolectric.util.ReflectionHelpers;

/** Draws each frame of a window that has no surface. Views scroll and animate only when drawn. */
@Implements(ViewRootImpl.class)
public class WindowDrawing extends ShadowViewRootImpl {
  @Implementation
  @Override
  protected boolean draw(
      boolean whole,
      @ClassName("android.window.SurfaceSyncGroup") Object sync,
      boolean syncBuffer) {
    Rect dirty = ReflectionHelpers.getField(realObject, "mDirty");
    if (dirty.isEmpty() && !whole && !realObject.mIsAnimating) return false;
    dirty.setEmpty();
    realObject.mIsAnimating = false;
    Object attachInfo = ReflectionHelpers.getField(realObject, "mAttachInfo");
    ViewTreeObserver observer = ReflectionHelpers.getField(attachInfo, "mTreeObserver");
    if (ReflectionHelpers.getField(attachInfo, "mViewScrollChanged")) {
      ReflectionHelpers.setField(attachInfo, "mViewScrollChanged", false);
      ReflectionHelpers.callInstanceMethod(observer, "dispatchOnScrollChanged");
    }
    observer.dispatchOnDraw();
    ReflectionHelpers.setField(attachInfo, "mDrawingTime", SystemClock.uptimeMillis());
    Services.screen.drawFrame(realObject);
    return false;
  }
}
