package dev.thumbwright.device.shadows;

import android.app.LoadedApk;
import android.content.Context;
import dev.thumbwright.device.system.Services;
import org.robolectric.annotation.Implementation;
import org.robolectric.annotation.Implements;
import org.robolectric.annotation.RealObject;
import org.robolectric.shadows.ShadowContextImpl;

/** Gives each app its own class loader, so that two apps may hold two versions of AndroidX. */
public final class AppClassLoaders {
  private AppClassLoaders() {}

  @Implements(LoadedApk.class)
  public static class OfApk {
    @RealObject private LoadedApk apk;

    @Implementation
    protected ClassLoader getClassLoader() {
      return Services.apps.classLoader(apk.getPackageName());
    }

    @Implementation
    protected ClassLoader getSplitClassLoader(String split) {
      return getClassLoader();
    }

    /** The thread's own class loader must stay Robolectric's. */
    @Implementation
    protected void initializeJavaContextClassLoader() {}
  }

  @Implements(className = ShadowContextImpl.CLASS_NAME)
  public static class OfContext extends ShadowContextImpl {
    @RealObject private Context context;

    @Implementation
    @Override
    protected ClassLoader getClassLoader() {
      return Services.apps.classLoader(context.getPackageName());
    }
  }
}
