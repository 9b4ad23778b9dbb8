package dev.thumbwright.device.shadows;

import android.graphics.PixelFormat;
import android.hardware.display.DisplayManager;
import android.hardware.display.VirtualDisplay;
import android.media.Image;
import android.media.ImageReader;
import android.view.Surface;
import dev.thumbwright.device.system.Services;
import java.nio.ByteBuffer;
import org.robolectric.annotation.Implementation;
import org.robolectric.annotation.Implements;
import org.robolectric.shadow.api.Shadow;
import org.robolectric.shadows.ShadowDisplayManager;

/** The virtual display and image reader through which the agent captures the screen. */
public final class Mirror {
  private Mirror() {}

  @Implements(DisplayManager.class)
  public static class Manager extends ShadowDisplayManager {
    @Implementation
    protected static VirtualDisplay createVirtualDisplay(
        String name, int width, int height, int mirrored, Surface surface) {
      return Shadow.newInstanceOf(VirtualDisplay.class);
    }
  }

  @Implements(VirtualDisplay.class)
  public static class Display {
    @Implementation
    protected void release() {}
  }

  /** Like a compositor, it gives a new picture only after the screen has changed. */
  @Implements(ImageReader.class)
  public static class Reader {
    private int width;
    private int height;
    private long version = -1;

    @Implementation
    protected static ImageReader newInstance(int width, int height, int format, int maxImages) {
      ImageReader reader = Shadow.newInstanceOf(ImageReader.class);
      Reader shadow = Shadow.extract(reader);
      shadow.width = width;
      shadow.height = height;
      return reader;
    }

    @Implementation
    protected int getWidth() {
      return width;
    }

    @Implementation
    protected int getHeight() {
      return height;
    }

    @Implementation
    protected Surface getSurface() {
      return new Surface();
    }

    @Implementation
    protected Image acquireLatestImage() {
      long latest = Services.screen.version();
      if (latest == version) return null;
      version = latest;
      return new Picture(width, height, Services.screen.pixels(width, height));
    }

    @Implementation
    protected void close() {}
  }

  private static final class Picture extends Image {
    private final int width;
    private final int height;
    private final byte[] pixels;

    Picture(int width, int height, byte[] pixels) {
      this.width = width;
      this.height = height;
      this.pixels = pixels;
    }

    @Override
    public int getFormat() {
      return PixelFormat.RGBA_8888;
    }

    @Override
    public int getWidth() {
      return width;
    }

    @Override
    public int getHeight() {
      return height;
    }

    @Override
    public long getTimestamp() {
      return System.nanoTime();
    }

    @Override
    public int getTransform() {
      return 0;
    }

    @Override
    public int getScalingMode() {
      return 0;
    }

    @Override
    public Plane[] getPlanes() {
      Plane plane =
          new Plane() {
            @Override
            public int getRowStride() {
              return 4 * width;
            }

            @Override
            public int getPixelStride() {
              return 4;
            }

            @Override
            public ByteBuffer getBuffer() {
              return ByteBuffer.wrap(pixels);
            }
          };
      return new Plane[] {plane};
    }

    @Override
    public void close() {}
  }
}
