package dev.thumbwright.agent;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Executor;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.BooleanSupplier;

/** What pixels tell and no tree does: when a fade has ended, and that a view was only redrawn. */
final class Pictures {
  static final String SAME = "same";
  static final String CHANGED = "changed";
  static final String UNCLEAR = "unclear";
  static final String INTERRUPTED = "interrupted";

  private static final long POLL_MS = 25;

  /** Motion within a box of less than this share of the display may be an endless animation. */
  private static final double SMALL_MOTION = 0.05;

  /** A transition lasts less than this many times the stillness that is asked for. */
  private static final int TRANSITION_FACTOR = 3;

  /** A new mirror takes about 250 ms to give its first picture. */
  private static final long KEEP_WAIT_MS = 400;

  /** A ripple has gone this long after its touch. */
  private static final long RIPPLE_MS = 1000;

  private static final long REDRAW_STILL_MS = 250;

  /** A display that gives no picture takes 2 s to say so, which every read would otherwise pay. */
  private static final long RETRY_MS = 30_000;

  /** For each display that gave no picture, when to ask it again. */
  private final Map<Integer, Long> retryAt = new HashMap<>();

  private final Platform platform;
  private final Events events;
  private final Executor background;
  private volatile CompletableFuture<Thumbnail> kept = CompletableFuture.completedFuture(null);
  private volatile boolean keptDuringRipple;
  private volatile long lastInputAt = Events.now() - RIPPLE_MS;

  Pictures(Platform platform, Events events, Executor background) {
    this.platform = platform;
    this.events = events;
    this.background = background;
  }

  /** Starts to take the picture that {@link #compare} will compare with. */
  void keep(Screen.Display display) {
    // An event may stand for another tool's input, or for a window that is still fading out.
    long recently = Events.now() - RIPPLE_MS;
    keptDuringRipple = lastInputAt > recently || events.heardSince(recently);
    try {
      kept = CompletableFuture.supplyAsync(() -> take(display), background);
    } catch (RejectedExecutionException exiting) {
      kept = CompletableFuture.completedFuture(null);
    }
  }

  /** The kept picture must not show an input's effect, so one that is late is given up. */
  void beforeInput(boolean watched) throws InterruptedException {
    CompletableFuture<Thumbnail> picture = kept;
    try {
      picture.get(watched ? KEEP_WAIT_MS : 0, TimeUnit.MILLISECONDS);
    } catch (ExecutionException | TimeoutException e) {
      picture.complete(null);
    }
  }

  void afterInput() {
    lastInputAt = Events.now();
  }

  /** The display of the kept picture, or null with none. */
  Screen.Display keptDisplay() {
    Thumbnail before = kept.getNow(null);
    return before == null ? null : before.display;
  }

  /**
   * Waits until the picture has not changed for stillMs. False at the deadline. Where there is only
   * small motion, or no picture, it waits for as long as a transition could last.
   */
  boolean awaitStill(
      Job job, Screen.Display display, List<Screen.Window> windows, long stillMs, long deadline)
      throws InterruptedException {
    List<int[]> ignored = RestlessAreas.of(windows, display);
    long transitionEnd = Events.now() + TRANSITION_FACTOR * stillMs;
    // Each picture is compared with the last that differed, so that a slow fade adds up.
    Thumbnail reference = take(display);
    long largeMotionAt = 0;
    while (true) {
      job.sleep(POLL_MS);
      Thumbnail picture = reference == null ? null : take(display);
      long now = Events.now();
      double motion = picture == null ? 0 : picture.difference(reference, ignored);
      if (picture == null || motion > 0) reference = picture;
      else if (now - reference.takenAt >= stillMs) return true;
      if (motion >= SMALL_MOTION) largeMotionAt = now;
      if (now >= transitionEnd && (largeMotionAt == 0 || now - largeMotionAt >= stillMs))
        return true;
      if (now >= deadline) return false;
    }
  }

  /** Compares the display with the kept picture, once a ripple has gone. Null if it cannot. */
  String compare(Job job, List<Screen.Window> windows, BooleanSupplier interrupted)
      throws InterruptedException {
    Thumbnail before = kept.getNow(null);
    if (before == null) return null;
    List<int[]> ignored = RestlessAreas.of(windows, before.display);
    long deadline = Events.now() + RIPPLE_MS;
    Thumbnail reference = null;
    while (true) {
      Thumbnail picture = take(before.display);
      // A toast is in the picture, and in no window that accessibility lists.
      if (picture == null || events.toastShownSince(before.takenAt)) return null;
      if (picture.difference(before, ignored) == 0) return SAME;
      if (reference == null || picture.difference(reference, ignored) > 0) reference = picture;
      if (picture.takenAt - reference.takenAt >= REDRAW_STILL_MS) {
        return keptDuringRipple ? UNCLEAR : CHANGED;
      }
      if (picture.takenAt >= deadline) return UNCLEAR;
      job.sleep(POLL_MS);
      if (interrupted.getAsBoolean()) return INTERRUPTED;
    }
  }

  /** Null without a picture. It is synchronized so that callers in line learn of a failure. */
  private synchronized Thumbnail take(Screen.Display display) {
    if (Events.now() < retryAt.getOrDefault(display.id, Long.MIN_VALUE)) return null;
    try {
      return Thumbnail.take(platform, display);
    } catch (RuntimeException | LinkageError e) {
      retryAt.put(display.id, Events.now() + RETRY_MS);
      return null;
    }
  }
}
