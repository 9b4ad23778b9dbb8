package dev.thumbwright.agent;

import org.json.JSONObject;

/** Does the waiting that a read asks for. */
final class Waiter {
  /** The pause between two walks, while it waits for an app that may send no events. */
  static final long LOOK_GAP_MS = 60;

  /** Events come in bursts, and a walk that one has ended starts again once they pause. */
  private static final long LULL_MS = 16;

  /** A walk takes the app's own thread, so an app that keeps sending events is left alone. */
  private static final int MOST_OUTDATED_WALKS = 4;

  /** A window that the app has made while it was busy is listed within this time. */
  private static final long AFTER_BUSY_MS = 400;

  private final Platform platform;
  private final Looks looks;
  private final Events events;
  private final Pictures pictures;

  Waiter(Platform platform, Looks looks, Events events, Pictures pictures) {
    this.platform = platform;
    this.looks = looks;
    this.events = events;
    this.pictures = pictures;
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
      boolean isStill = pictures.awaitStill(job, display, looks.lastWindows(), stillMs, deadline);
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
    long leastMs = settle.has("leastMs") ? Args.duration(settle, "leastMs") : 0;
    long start = Events.now();
    long deadline = start + Args.duration(settle, "maxMs");
    long reactionEnd = start + reactionMs;
    long notBefore = start + Math.max(leastMs, Math.min(quietMs, reactionMs));
    long walkAt = start;
    String known = job.fields.optString("digest");
    boolean overlaps = settle.optBoolean("overlap") && job.fields.optBoolean("tree", true);
    int outdated = 0;
    for (boolean isFirst = true; ; isFirst = false) {
      Look look = null;
      while (overlaps && look == null && outdated < MOST_OUTDATED_WALKS) {
        events.awaitQuiet(job, outdated == 0 ? 0 : LULL_MS, walkAt, deadline);
        long quietAt = Math.max(events.lastEventAt() + quietMs, notBefore);
        boolean isQuiet = isFirst && quietAt <= Events.now();
        if (isQuiet || quietAt > Math.max(deadline, notBefore)) break;
        look = looks.takeAhead(job, quietAt);
        if (look == null) outdated++;
      }
      boolean quiet = look != null || events.awaitQuiet(job, quietMs, notBefore, deadline);
      if (look == null) look = looks.take(job);
      long now = Events.now();
      // The list of windows is from before the app's work, so its result is yet to be seen.
      if (reactionMs + leastMs > 0 && look.heldUp && look.startedAt < deadline) {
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
      walkAt = notBefore;
    }
  }
}
