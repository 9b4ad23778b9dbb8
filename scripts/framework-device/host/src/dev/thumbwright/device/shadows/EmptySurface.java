package dev.thumbwright.device.shadows;

import android.view.SurfaceView;
import android.view.accessibility.AccessibilityNodeIdManager;
import org.robolectric.annotation.Implementation;
import org.robolectric.annotation.Implements;
import org.robolectric.annotation.RealObject;
import org.robolectric.shadows.ShadowSurfaceView;

/** A SurfaceView gets no surface here, but accessibility must still be able to find it. */
@Implements(SurfaceView.class)
public class EmptySurface extends ShadowSurfaceView {
  @RealObject private SurfaceView view;

  @Implementation
  @Override
  protected void onAttachedToWindow() {
    AccessibilityNodeIdManager.getInstance()
        .registerViewWithId(view, view.getAccessibilityViewId());
  }
}
