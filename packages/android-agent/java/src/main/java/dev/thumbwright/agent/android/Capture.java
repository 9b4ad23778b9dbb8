package dev.thumbwright.agent.android;

import android.graphics.Bitmap;
import android.graphics.PixelFormat;
import android.graphics.Rect;
import android.hardware.display.VirtualDisplay;
import android.media.Image;
import android.media.ImageReader;
import android.os.Build;
import android.os.SystemClock;
import dev.thumbwright.agent.Failure;
import dev.thumbwright.agent.Screen;
import java.io.ByteArrayOutputStream;
import java.nio.ByteBuffer;

/**
 * Mirrors a display into a small surface for one frame. The compositor does the scaling, and a new
 * mirror cannot give an old frame.
 */
final class Capture {
  static final String NAME = "thumbwright-capture";

  private static final long FIRST_FRAME_MS = 2000;

  /** A mirror may be composed once before its content is attached. */
  private static final long BLACK_FRAME_MS = 200;

  private static final long POLL_MS = 4;
  private static final int PIXEL_BYTES = 4;

  private Capture() {}

  static synchronized byte[] jpeg(Screen.Display display, int width, int height, int quality) {
    try (ImageReader reader = ImageReader.newInstance(width, height, PixelFormat.RGBA_8888, 2)) {
      boolean isManaged = Hidden.MIRROR.isUsedOn(Build.VERSION.SDK_INT);
      ByteBuffer pixels =
          isManaged ? throughManager(display, reader) : throughCompositor(display, reader);
      if (pixels == null)
        throw new Failure("CAPTURE_FAILED", "display " + display.id + " gave no picture");
      return encode(pixels, width, height, quality);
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

  static byte[] encode(ByteBuffer pixels, int width, int height, int quality) {
    Bitmap bitmap = Bitmap.createBitmap(width, height, Bitmap.Config.ARGB_8888);
    try {
      bitmap.copyPixelsFromBuffer(pixels);
      ByteArrayOutputStream jpeg = new ByteArrayOutputStream();
      if (bitmap.compress(Bitmap.CompressFormat.JPEG, quality, jpeg)) return jpeg.toByteArray();
      throw new Failure("CAPTURE_FAILED", "the picture could not be encoded");
    } finally {
      bitmap.recycle();
    }
  }

  private static ByteBuffer throughManager(Screen.Display display, ImageReader reader) {
    VirtualDisplay mirror =
        (VirtualDisplay)
            Hidden.MIRROR.call(
                null, NAME, reader.getWidth(), reader.getHeight(), display.id, reader.getSurface());
    if (mirror == null) return null;
    try {
      return awaitPicture(reader);
    } finally {
      mirror.release();
    }
  }

  private static ByteBuffer throughCompositor(Screen.Display display, ImageReader reader) {
    Object layerStack = Hidden.DISPLAY_LAYER_STACK.get(AndroidPlatform.displayInfo(display.id));
    // Not a secure display, so a secure window comes out black.
    Object token = Hidden.CREATE_DISPLAY.call(null, NAME, false);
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
      return awaitPicture(reader);
    } finally {
      Hidden.DESTROY_DISPLAY.call(null, token);
    }
  }

  /** Null when none comes. */
  private static ByteBuffer awaitPicture(ImageReader reader) {
    long deadline = SystemClock.uptimeMillis() + FIRST_FRAME_MS;
    ByteBuffer pixels = null;
    while (SystemClock.uptimeMillis() < deadline) {
      try (Image image = reader.acquireLatestImage()) {
        if (image != null) {
          if (pixels == null) deadline = SystemClock.uptimeMillis() + BLACK_FRAME_MS;
          Image.Plane plane = image.getPlanes()[0];
          pixels =
              unpad(plane.getBuffer(), plane.getRowStride(), reader.getWidth(), reader.getHeight());
          if (!isBlack(pixels)) break;
        }
      }
      SystemClock.sleep(POLL_MS);
    }
    return pixels;
  }
}
