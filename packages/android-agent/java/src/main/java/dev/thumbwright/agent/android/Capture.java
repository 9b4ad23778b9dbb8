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
  /** The compositor draws each frame again for each mirror, so a large one goes soon. */
  private static final long KEEP_LARGE_MS = 5000;

  private static final long KEEP_SMALL_MS = 20_000;
  private static final int SMALL_PIXELS = 200_000;
  private static final int MOST_MIRRORS = 3;

  /** The one that was used longest ago comes first. */
  private final List<Mirror> mirrors = new ArrayList<>();

  private final ScheduledExecutorService timer =
      Executors.newSingleThreadScheduledExecutor(
          work -> {
            Thread thread = new Thread(work, "mirrors");
            thread.setDaemon(true);
            return thread;
          });

  synchronized ByteBuffer pixels(Screen.Display display, int width, int height) {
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
    long keepMs = width * height <= SMALL_PIXELS ? KEEP_SMALL_MS : KEEP_LARGE_MS;
    used.expiry = timer.schedule(() -> drop(used), keepMs, TimeUnit.MILLISECONDS);
    try {
      return used.latest();
    } catch (RuntimeException e) {
      drop(used);
      throw e;
    }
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
