package dev.thumbwright.device.shadows;

import android.app.ActivityManager;
import android.app.ActivityThread;
import android.app.IActivityManager;
import android.content.pm.IPackageManager;
import android.os.UserManager;
import android.view.IWindowSession;
import android.view.WindowManagerGlobal;
import dev.thumbwright.device.system.Services;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Proxy;
import java.util.List;
import org.robolectric.annotation.Implementation;
import org.robolectric.annotation.Implements;
import org.robolectric.shadows.ShadowActivityManager;
import org.robolectric.shadows.ShadowActivityThread;
import org.robolectric.shadows.ShadowUserManager;
import org.robolectric.shadows.ShadowWindowManagerGlobal;

/** Hands out the system services that Robolectric does not look up by name. */
public final class ServiceShadows {
  private ServiceShadows() {}

  @Implements(ActivityManager.class)
  public static class OfActivities extends ShadowActivityManager {
    private static final IActivityManager SERVICE =
        new IActivityManager.Default() {
          @Override
          public List<ActivityManager.RunningTaskInfo> getTasks(int most) {
            return Services.activities.tasks();
          }
        };

    @Implementation
    protected static IActivityManager getService() {
      return SERVICE;
    }
  }

  @Implements(ActivityThread.class)
  public static class OfPackages extends ShadowActivityThread {
    /** Only a resize needs these, and Robolectric fails to list them for most APKs. */
    @Implementation
    protected void reportSizeConfigurations(ActivityThread.ActivityClientRecord activity) {}

    /** Robolectric's package service throws on a question that it does not know. This says no. */
    @Implementation
    public static IPackageManager getPackageManager() {
      Object stock = ShadowActivityThread.getPackageManager();
      InvocationHandler lenient =
          (proxy, method, args) -> {
            try {
              return method.invoke(stock, args);
            } catch (InvocationTargetException e) {
              if (!(e.getCause() instanceof UnsupportedOperationException)) throw e.getCause();
              return method.invoke(new IPackageManager.Default(), args);
            }
          };
      Class<?>[] types = {IPackageManager.class};
      return (IPackageManager) Proxy.newProxyInstance(types[0].getClassLoader(), types, lenient);
    }
  }

  /** An app may read its preferences only once its user is unlocked. */
  @Implements(UserManager.class)
  public static class OfUsers extends ShadowUserManager {
    @Implementation
    protected boolean isUserUnlockingOrUnlocked(int user) {
      return true;
    }
  }

  @Implements(WindowManagerGlobal.class)
  public static class OfWindows extends ShadowWindowManagerGlobal {
    @Implementation
    protected static IWindowSession getWindowSession() {
      return Services.windows;
    }

    @Implementation
    protected static IWindowSession peekWindowSession() {
      return Services.windows;
    }
  }
}
