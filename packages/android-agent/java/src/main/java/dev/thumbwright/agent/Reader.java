package dev.thumbwright.agent;

import java.util.Collections;
import java.util.List;
import org.json.JSONArray;
import org.json.JSONException;
import org.json.JSONObject;

/** Answers the requests that look at the screen. */
final class Reader {
  private static final int LONGEST_EDGE = 16_384;

  /** The pause between two walks, while it waits for an app that may send no events. */
  private static final long LOOK_GAP_MS = 60;

  private final Platform platform;
  private final AutomationSlot slot;
  private final Events events;
  private final Pictures pictures;

  /** A walk that takes this much more than twice the quickest has waited for a busy app. */
  private static final long HELD_UP_MS = 100;

  /** A window that the app has made while it was busy is listed within this time. */
  private static final long AFTER_BUSY_MS = 400;

  /** The quickest of the latest looks with trees that saw the same windows. */
  private volatile Look quickest;

  Reader(Platform platform, AutomationSlot slot, Events events, Pictures pictures) {
    this.platform = platform;
    this.slot = slot;
    this.events = events;
    this.pictures = pictures;
  }

  /** The input that it is to follow may be null. */
  JSONObject read(Job job, Job after) throws Exception {
    slot.enter();
    try {
      if (after != null) job.follow(after);
      if (job.fields.optBoolean("reconnect")) slot.release();
      slot.listen();
      // A new mirror gets ready while the tree is walked.
      keepPicture(job);
      long start = Events.now();
      JSONObject reply = new JSONObject().put("settled", false).put("early", false);
      JSONObject settle = job.fields.optJSONObject("settle");
      Look look = settle == null ? look(job) : settle(job, after, settle, reply);
      if (job.fields.optBoolean("comparePicture") && isKnown(job, look) && !isOutdated(after)) {
        look = comparePicture(job, look, reply);
      }
      keepPicture(job);
      if (!isKnown(job, look)) job.body = look.body;
      reply.put("waitedMs", look.startedAt - start);
      reply.put("digest", look.digest).put("displays", Replies.displays(look.displays));
      // After the windows, so that no window is newer than the activities.
      reply.put("tasks", Replies.tasks(tasks())).put("locked", platform.locked());
      events.putToasts(reply, job.fields.optLong("toastsSince", Long.MAX_VALUE));
      return reply;
    } finally {
      slot.leave();
    }
  }

  JSONObject frame(Job job) throws JSONException {
    Screen.Display display = Args.display(job.fields, platform);
    int quality = Args.whole(job.fields, "quality", 1, 100);
    int edge =
        job.fields.has("maxEdge")
            ? Args.whole(job.fields, "maxEdge", 16, LONGEST_EDGE)
            : LONGEST_EDGE;
    if (!display.on) throw new Failure("CAPTURE_FAILED", "display " + display.id + " is off");
    double scale = Math.min(1, (double) edge / Math.max(display.width, display.height));
    int width = (int) Math.max(1, Math.round(display.width * scale));
    int height = (int) Math.max(1, Math.round(display.height * scale));
    job.body = platform.captureJpeg(display, width, height, quality);
    Screen.Display now = Args.display(job.fields, platform);
    if (now.rotation != display.rotation
        || now.width != display.width
        || now.height != display.height) {
      throw new Failure("CAPTURE_FAILED", "display " + display.id + " turned during the capture");
    }
    return new JSONObject()
        .put("width", width)
        .put("height", height)
        .put("display", Replies.display(display));
  }

  JSONObject locateText(Job job) throws JSONException {
    Screen.Display display = Args.display(job.fields, platform);
    Screen.TextRange range = new Screen.TextRange();
    range.text = Args.text(job.fields, "text");
    range.start = Args.whole(job.fields, "start", 0, range.text.length() - 1);
    range.end = Args.whole(job.fields, "end", range.start + 1, range.text.length());
    JSONArray edges = Args.list(job.fields, "bounds", 4);
    for (int i = 0; i < 4; i++) {
      range.bounds[i] = (int) Args.number(edges.opt(i), "bounds", 0, LONGEST_EDGE);
    }
    JSONArray characters = new JSONArray();
    for (int[] box : slot.characterBounds(display, range)) characters.put(Replies.rectangle(box));
    return new JSONObject().put("characters", characters);
  }

  /** Waits for a still picture, then for quiet, then for windows other than the client's. */
  private Look settle(Job job, Job after, JSONObject settle, JSONObject reply) throws Exception {
    long quietMs = Args.duration(settle, "quietMs");
    long maxMs = Args.duration(settle, "maxMs");
    long reactionMs = Args.duration(settle, "reactionMs");
    JSONObject still = settle.optJSONObject("still");
    boolean isStill = still == null || awaitStill(job, still);
    long start = Events.now();
    long reactionEnd = start + reactionMs;
    long notBefore = start + Math.min(quietMs, reactionMs);
    while (true) {
      boolean quiet = events.awaitQuiet(job, quietMs, notBefore, start + maxMs);
      Look look = look(job);
      // The time that an app spends on the input does not count towards its time to react.
      if (reactionMs > 0 && wasHeldUp(look) && look.startedAt < start + maxMs) {
        reactionEnd = Math.max(reactionEnd, Events.now() + AFTER_BUSY_MS);
      }
      boolean early = look.startedAt < reactionEnd;
      if (!early || !isKnown(job, look) || isOutdated(after)) {
        reply.put("settled", quiet && isStill).put("early", early);
        return look;
      }
      long now = Events.now();
      notBefore = now + LOOK_GAP_MS;
      // A walk that would span the end of the wait could not be the last.
      if (notBefore + (now - look.startedAt) > reactionEnd) notBefore = reactionEnd;
    }
  }

  private boolean awaitStill(Job job, JSONObject still) throws InterruptedException {
    Screen.Display display = Args.display(still, platform);
    long deadline = Events.now() + Args.duration(still, "maxMs");
    Look last = quickest;
    List<Screen.Window> windows = last == null ? Collections.emptyList() : last.windows;
    return pictures.awaitStill(job, display, windows, Args.duration(still, "ms"), deadline);
  }

  private void keepPicture(Job job) {
    if (!job.fields.has("keepPicture")) return;
    int id = job.fields.optInt("keepPicture");
    for (Screen.Display display : platform.displays()) {
      if (display.id == id) pictures.keep(display);
    }
  }

  private Look comparePicture(Job job, Look look, JSONObject reply) throws Exception {
    Screen.Display display = pictures.keptDisplay();
    long start = Events.now();
    String result = pictures.compare(job, look.windows);
    if (display != null && result != null) {
      reply.put("picture", new JSONObject().put("display", display.id).put("result", result));
    }
    // The app may have reacted while a ripple was waited for.
    return Events.now() - start > LOOK_GAP_MS ? look(job) : look;
  }

  private Look look(Job job) throws Exception {
    job.checkCancelled();
    boolean withTrees = job.fields.optBoolean("tree", true);
    Look look = new Look(platform, slot, withTrees);
    Look last = quickest;
    boolean isNew = last == null || !last.digest.equals(look.digest);
    if (withTrees && (isNew || look.tookMs < last.tookMs)) quickest = look;
    return look;
  }

  private boolean wasHeldUp(Look look) {
    Look last = quickest;
    return last != null && look.tookMs > 2 * last.tookMs + HELD_UP_MS;
  }

  private static boolean isKnown(Job job, Look look) {
    return look.digest.equals(job.fields.optString("digest"));
  }

  /** Nobody waits for the read of an input that another has followed. */
  private static boolean isOutdated(Job input) {
    return input != null && input.followed;
  }

  /** Tasks only lend the activity's name and extent, which is no reason to fail a read. */
  private List<Screen.Task> tasks() {
    try {
      return platform.tasks();
    } catch (RuntimeException e) {
      return Collections.emptyList();
    }
  }
}
