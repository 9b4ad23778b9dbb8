package dev.thumbwright.device;

import android.view.ThreadedRenderer;
import dev.thumbwright.device.shadows.AppClassLoaders;
import dev.thumbwright.device.shadows.DeviceLog;
import dev.thumbwright.device.shadows.EmptySurface;
import dev.thumbwright.device.shadows.KeyMap;
import dev.thumbwright.device.shadows.Mirror;
import dev.thumbwright.device.shadows.NoMagnifier;
import dev.thumbwright.device.shadows.RealClock;
import dev.thumbwright.device.shadows.RegionParcels;
import dev.thumbwright.device.shadows.ServiceShadows;
import dev.thumbwright.device.shadows.Velocity;
import dev.thumbwright.device.shadows.WindowDrawing;
import dev.thumbwright.device.shell.ShellServer;
import dev.thumbwright.device.system.MainThread;
import dev.thumbwright.device.system.Services;
import org.junit.Test;
import org.junit.runner.RunWith;
import org.robolectric.annotation.Config;
import org.robolectric.annotation.ConscryptMode;
import org.robolectric.annotation.GraphicsMode;

/** The device's process. Robolectric sets Android up only for a test, so this is an endless one. */
@RunWith(DeviceRunner.class)
@GraphicsMode(GraphicsMode.Mode.NATIVE)
@ConscryptMode(ConscryptMode.Mode.OFF)
@Config(
    sdk = 35,
    qualifiers = "w360dp-h800dp-xxhdpi",
    shadows = {
      AppClassLoaders.OfApk.class,
      AppClassLoaders.OfContext.class,
      DeviceLog.class,
      EmptySurface.class,
      KeyMap.class,
      Mirror.Display.class,
      Mirror.Manager.class,
      Mirror.Reader.class,
      NoMagnifier.class,
      RealClock.Queue.class,
      RealClock.Uptime.class,
      RealClock.Vsync.class,
      RegionParcels.class,
      ServiceShadows.OfActivities.class,
      ServiceShadows.OfPackages.class,
      ServiceShadows.OfUsers.class,
      ServiceShadows.OfWindows.class,
      Velocity.class,
      WindowDrawing.class,
    })
public final class Device {
  @Test
  public void run() throws Exception {
    // Windows are drawn in software, since nothing here shows a render thread's frames.
    ThreadedRenderer.sRendererEnabled = false;
    Services.start();
    ShellServer.start();
    MainThread.loop(Services.activities::crash);
  }
}
