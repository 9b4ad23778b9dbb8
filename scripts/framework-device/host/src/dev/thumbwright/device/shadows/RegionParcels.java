package dev.thumbwright.device.shadows;

import android.graphics.Rect;
import android.graphics.Region;
import android.os.Parcel;
import org.robolectric.annotation.Implementation;
import org.robolectric.annotation.Implements;
import org.robolectric.annotation.RealObject;
import org.robolectric.shadows.ShadowNativeRegion;
import org.robolectric.util.ReflectionHelpers;

/**
 * Lets a Region go through a Parcel, as its bounds. The node of a view with a TouchDelegate holds
 * one, which is always a rectangle.
 */
@Implements(value = Region.class, callNativeMethodsByDefault = true)
public class RegionParcels extends ShadowNativeRegion {
  @RealObject private Region region;

  @Implementation
  protected void writeToParcel(Parcel parcel, int flags) {
    region.getBounds().writeToParcel(parcel, flags);
  }

  @Implementation
  protected static long nativeCreateFromParcel(Parcel parcel) {
    Region read = new Region(Rect.CREATOR.createFromParcel(parcel));
    long pointer = read.mNativeRegion;
    // The caller's Region takes the native object over, so this one must not free it.
    ReflectionHelpers.setField(read, "mNativeRegion", 0L);
    return pointer;
  }
}
