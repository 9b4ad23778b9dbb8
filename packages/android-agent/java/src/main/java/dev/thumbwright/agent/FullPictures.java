package dev.thumbwright.agent;

import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executor;
import java.util.concurrent.RejectedExecutionException;

/** Takes full-size pictures, and knows whether one can be had without waiting for a mirror. */
final class FullPictures {
  /** A little less than the time for which a mirror is kept. */
  private static final long WARM_MS = 28_000;

  /** A display that gave no picture is left alone for this long. */
  private static final long RETRY_MS = 30_000;

  private final Platform platform;
  private final Executor background;
  private final Map<Integer, Picture> last = new ConcurrentHashMap<>();
  private final Map<Integer, Long> retryAt = new ConcurrentHashMap<>();

  FullPictures(Platform platform, Executor background) {
    this.platform = platform;
    this.background = background;
  }

  Picture take(Screen.Display display) {
    Picture picture = new Picture(platform, display, last.get(display.id));
    last.put(display.id, picture);
    retryAt.remove(display.id);
    return picture;
  }

  /** Null when the picture is black or not to be had at once. A mirror is then made for later. */
  Picture takeIfWarm(Screen.Display display) {
    long now = Events.now();
    if (!display.on || now < retryAt.getOrDefault(display.id, Long.MIN_VALUE)) return null;
    Picture before = last.get(display.id);
    if (before == null
        || now >= before.takenAt + WARM_MS
        || !before.display.hasGeometryOf(display)) {
      retryAt.put(display.id, now + RETRY_MS);
      inBackground(() -> tryToTake(display));
      return null;
    }
    Picture picture = tryToTake(display);
    if (picture == null || picture.isBlack()) return null;
    // They are ready by the end of the walk that follows.
    inBackground(picture::digests);
    return picture;
  }

  private void inBackground(Runnable work) {
    try {
      background.execute(work);
    } catch (RejectedExecutionException exiting) {
      // No read will follow.
    }
  }

  private Picture tryToTake(Screen.Display display) {
    try {
      return take(display);
    } catch (RuntimeException | LinkageError | OutOfMemoryError e) {
      retryAt.put(display.id, Events.now() + RETRY_MS);
      return null;
    }
  }
}
