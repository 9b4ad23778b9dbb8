package dev.thumbwright.device.shadows;

import android.widget.Magnifier;
import org.robolectric.annotation.Implementation;
import org.robolectric.annotation.Implements;

/** The lens over a text selection needs a surface of its own, so it is never shown here. */
@Implements(Magnifier.class)
public class NoMagnifier {
  @Implementation
  protected void show(float sourceX, float sourceY, float lensX, float lensY) {}
}
