package dev.thumbwright.agent.android;

import android.graphics.Bitmap;
import dev.thumbwright.agent.Failure;
import dev.thumbwright.agent.Screen;
import java.io.ByteArrayOutputStream;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;

/** Takes pictures of displays. A mirror is slow to make, so each is kept for a while. */
final class Capture {
  /**
   * It outlasts the pause between two calls. The compositor draws each frame again for a mirror.
   */
  private static final long KEEP_MS = 30_000;

  private static final int MOST_MIRRORS = 4;

  /** The one that was used longest ago comes first. */
  private final List<Mirror> mirrors = new ArrayList<>();

  private final ScheduledExecutorService timer =
      Executors.newSingleThreadScheduledExecutor(
          work -> {
            Thread thread = new Thread(work, "mirrors");
            thread.setDaemon(true);
            return thread;
          });

  /** The wait for a mirror's first picture holds up no other mirror. */
  ByteBuffer pixels(Screen.Display display, int width, int height) {
    Mirror mirror = mirror(display, width, height);
    try {
      return mirror.latest();
    } catch (RuntimeException e) {
      drop(mirror);
      throw e;
    }
  }

  private synchronized Mirror mirror(Screen.Display display, int width, int height) {
    Mirror mirror = null;
    for (Mirror each : new ArrayList<>(mirrors)) {
      if (each.isOutdatedBy(display)) drop(each);
      else if (each.shows(display, width, height)) mirror = each;
    }
    if (mirror == null) {
      if (mirrors.size() >= MOST_MIRRORS) drop(mirrors.get(0));
      mirror = new Mirror(display, width, height);
    }
    mirrors.remove(mirror);
    mirrors.add(mirror);
    Mirror used = mirror;
    if (used.expiry != null) used.expiry.cancel(false);
    used.expiry = timer.schedule(() -> drop(used), KEEP_MS, TimeUnit.MILLISECONDS);
    return used;
  }

  private synchronized void drop(Mirror mirror) {
    if (mirrors.remove(mirror)) mirror.close();
  }

  static byte[] encode(ByteBuffer pixels, int width, int height, int quality) {
    Bitmap bitmap = Bitmap.createBitmap(width, height, Bitmap.Config.ARGB_8888);
    try {
      // Copying moves a buffer's position, and a kept picture may be encoded again.
      bitmap.copyPixelsFromBuffer(ByteBuffer.wrap(pixels.array()));
      ByteArrayOutputStream jpeg = new ByteArrayOutputStream();
      if (bitmap.compress(Bitmap.CompressFormat.JPEG, quality, jpeg)) return jpeg.toByteArray();
      throw new Failure("CAPTURE_FAILED", "the picture could not be encoded");
    } finally {
      bitmap.recycle();
    }
  }
}
