package dev.thumbwright.agent;

import java.util.Collections;
import java.util.List;
import org.json.JSONObject;

/** Does the waiting that a read asks for, and takes its looks. */
final class Waiter {
  /** The pause between two walks, while it waits for an app that may send no events. */
  static final long LOOK_GAP_MS = 60;

  /** A walk that takes this much more than twice what its size explains has met a busy app. */
  private static final long HELD_UP_MS = 100;

  /** A window that the app has made while it was busy is listed within this time. */
  private static final long AFTER_BUSY_MS = 400;

  private final Platform platform;
  private final AutomationSlot slot;
  private final Events events;
  private final Pictures pictures;

  /** The last look with trees. */
  private volatile Look last;

  /** What a walk has cost of late, for each byte of its result. */
  private volatile double msPerByte;

  Waiter(Platform platform, AutomationSlot slot, Events events, Pictures pictures) {
    this.platform = platform;
    this.slot = slot;
    this.events = events;
    this.pictures = pictures;
  }

  Look look(Job job) throws Exception {
    job.checkCancelled();
    boolean withTrees = job.fields.optBoolean("tree", true);
    Look look = new Look(platform, slot, withTrees);
    if (!withTrees) return look;
    Look before = last;
    double cost = (double) look.tookMs / look.body.length;
    look.heldUp = before != null && look.tookMs > 2 * msPerByte * look.body.length + HELD_UP_MS;
    // A slower app is learnt by steps, so that one long pause does not become the measure.
    if (before == null || cost < msPerByte) msPerByte = cost;
    else msPerByte = Math.min(cost, 1.5 * msPerByte + 1.0 / look.body.length);
    last = look;
    return look;
  }

  /**
   * Waits for a still picture, then for quiet, then for windows other than the client's. The input
   * that the read follows may be null.
   */
  Look settle(Job job, Job after, JSONObject settle) throws Exception {
    JSONObject still = settle.optJSONObject("still");
    if (still == null) return awaitReaction(job, after, settle);
    Screen.Display display = Args.display(still, platform);
    long stillMs = Args.duration(still, "ms");
    long deadline = Events.now() + Args.duration(still, "maxMs");
    while (true) {
      List<Screen.Window> windows = last == null ? Collections.emptyList() : last.windows;
      boolean isStill = pictures.awaitStill(job, display, windows, stillMs, deadline);
      Look look = awaitReaction(job, after, settle);
      // An app that is too busy to answer draws nothing either, even in the middle of a fade.
      if (!isStill || !look.heldUp || Events.now() >= deadline) {
        look.settled &= isStill;
        return look;
      }
    }
  }

  private Look awaitReaction(Job job, Job after, JSONObject settle) throws Exception {
    long quietMs = Args.duration(settle, "quietMs");
    long reactionMs = Args.duration(settle, "reactionMs");
    long start = Events.now();
    long deadline = start + Args.duration(settle, "maxMs");
    long reactionEnd = start + reactionMs;
    long notBefore = start + Math.min(quietMs, reactionMs);
    String known = job.fields.optString("digest");
    while (true) {
      boolean quiet = events.awaitQuiet(job, quietMs, notBefore, deadline);
      Look look = look(job);
      long now = Events.now();
      // The list of windows is from before the app's work, so its result is yet to be seen.
      if (reactionMs > 0 && look.heldUp && look.startedAt < deadline) {
        reactionEnd = Math.max(reactionEnd, now + AFTER_BUSY_MS);
        known = look.digest;
      }
      look.settled = quiet;
      look.early = look.startedAt < reactionEnd;
      if (!look.early || !look.digest.equals(known) || (after != null && after.followed))
        return look;
      notBefore = now + LOOK_GAP_MS;
      // A walk that would span the end of the wait could not be the last.
      if (notBefore + look.tookMs > reactionEnd) notBefore = reactionEnd;
    }
  }
}
