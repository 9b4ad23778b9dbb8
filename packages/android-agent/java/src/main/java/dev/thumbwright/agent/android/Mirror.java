package dev.thumbwright.agent.android;

import android.graphics.PixelFormat;
import android.graphics.Rect;
import android.hardware.display.VirtualDisplay;
import android.media.Image;
import android.media.ImageReader;
import android.os.Build;
import android.os.SystemClock;
import dev.thumbwright.agent.Failure;
import dev.thumbwright.agent.Screen;
import java.nio.ByteBuffer;
import java.util.concurrent.Future;
import java.util.function.Supplier;

/** A display, mirrored into a surface of some size. The compositor does the scaling. */
final class Mirror {
  static final String NAME = "thumbwright-capture";

  private static final long FIRST_FRAME_MS = 2000;

  /** A mirror may be composed once before its content is attached. */
  private static final long BLACK_FRAME_MS = 200;

  private static final long POLL_MS = 4;
  private static final int PIXEL_BYTES = 4;

  /** The timer that closes it unless it is used again. */
  Future<?> expiry;

  private final Screen.Display display;
  private final ImageReader reader;
  private final Runnable release;
  private ByteBuffer pixels;

  Mirror(Screen.Display display, int width, int height) {
    this.display = display;
    reader = ImageReader.newInstance(width, height, PixelFormat.RGBA_8888, 2);
    try {
      release =
          Hidden.MIRROR.isUsedOn(Build.VERSION.SDK_INT)
              ? either(this::throughManager, this::throughCompositor)
              : either(this::throughCompositor, this::throughManager);
    } catch (RuntimeException e) {
      reader.close();
      throw e;
    }
  }

  /** A vendor's build may have the other version's API. If both fail, the usual one says why. */
  static <T> T either(Supplier<T> usual, Supplier<T> other) {
    try {
      return usual.get();
    } catch (RuntimeException failure) {
      try {
        return other.get();
      } catch (RuntimeException alsoFailed) {
        throw failure;
      }
    }
  }

  boolean shows(Screen.Display other, int width, int height) {
    return other.id == display.id && reader.getWidth() == width && reader.getHeight() == height;
  }

  /** Whether its display has since been turned, resized or swapped, as a foldable's is. */
  boolean isOutdatedBy(Screen.Display now) {
    return now.id == display.id
        && (now.rotation != display.rotation
            || now.width != display.width
            || now.height != display.height
            || !now.uniqueId.equals(display.uniqueId));
  }

  /**
   * The newest picture. The compositor sends one only when something was drawn, and replaces one
   * that was not fetched, since VirtualDisplaySurface puts its sink in asynchronous mode.
   */
  synchronized ByteBuffer latest() {
    if (pixels == null) awaitFirst();
    else fetch();
    return pixels;
  }

  synchronized void close() {
    try {
      release.run();
    } finally {
      reader.close();
    }
  }

  /** Rows are padded, except that the buffer may end with the last pixel. */
  static ByteBuffer unpad(ByteBuffer padded, int rowStride, int width, int height) {
    ByteBuffer pixels = ByteBuffer.allocate(width * height * PIXEL_BYTES);
    int rowBytes = width * PIXEL_BYTES;
    for (int row = 0; row < height; row++) {
      padded.position(row * rowStride);
      padded.get(pixels.array(), row * rowBytes, rowBytes);
    }
    return pixels;
  }

  static boolean isBlack(ByteBuffer pixels) {
    byte[] bytes = pixels.array();
    for (int at = 0; at < bytes.length; at += PIXEL_BYTES) {
      if ((bytes[at] | bytes[at + 1] | bytes[at + 2]) != 0) return false;
    }
    return true;
  }

  private void awaitFirst() {
    long deadline = SystemClock.uptimeMillis() + FIRST_FRAME_MS;
    while (SystemClock.uptimeMillis() < deadline) {
      boolean isFirst = pixels == null;
      if (fetch()) {
        if (!isBlack(pixels)) return;
        if (isFirst) deadline = SystemClock.uptimeMillis() + BLACK_FRAME_MS;
      }
      SystemClock.sleep(POLL_MS);
    }
    if (pixels == null) throw noPicture();
  }

  private boolean fetch() {
    try (Image image = reader.acquireLatestImage()) {
      if (image == null) return false;
      Image.Plane plane = image.getPlanes()[0];
      pixels =
          unpad(plane.getBuffer(), plane.getRowStride(), reader.getWidth(), reader.getHeight());
      return true;
    }
  }

  private Runnable throughManager() {
    VirtualDisplay mirror =
        (VirtualDisplay)
            Hidden.MIRROR.call(
                null, NAME, reader.getWidth(), reader.getHeight(), display.id, reader.getSurface());
    if (mirror == null) throw noPicture();
    return mirror::release;
  }

  private Runnable throughCompositor() {
    Object layerStack = Hidden.DISPLAY_LAYER_STACK.get(AndroidPlatform.displayInfo(display.id));
    // Not a secure display, so a secure window comes out black.
    Object token = Hidden.CREATE_DISPLAY.call(null, NAME, false);
    Runnable destroy = () -> Hidden.DESTROY_DISPLAY.call(null, token);
    try {
      Hidden.OPEN_TRANSACTION.call(null);
      try {
        Rect whole = new Rect(0, 0, display.width, display.height);
        Rect scaled = new Rect(0, 0, reader.getWidth(), reader.getHeight());
        Hidden.SET_SURFACE.call(null, token, reader.getSurface());
        Hidden.SET_PROJECTION.call(null, token, 0, whole, scaled);
        Hidden.SET_LAYER_STACK.call(null, token, layerStack);
      } finally {
        Hidden.CLOSE_TRANSACTION.call(null);
      }
    } catch (RuntimeException e) {
      destroy.run();
      throw e;
    }
    return destroy;
  }

  private Failure noPicture() {
    return new Failure("CAPTURE_FAILED", "display " + display.id + " gave no picture");
  }
}
