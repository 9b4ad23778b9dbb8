package dev.thumbwright.agent;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.Collections;
import java.util.List;
import java.util.zip.DeflaterOutputStream;
import org.json.JSONArray;
import org.json.JSONException;
import org.json.JSONObject;

/** Answers the requests that look at the screen. */
final class Reader {
  private static final int LONGEST_EDGE = 16_384;

  private final Platform platform;
  private final AutomationSlot slot;
  private final Events events;
  private final Pictures pictures;
  private final Looks looks;
  private final Waiter waiter;

  Reader(
      Platform platform,
      AutomationSlot slot,
      Events events,
      Pictures pictures,
      FullPictures fullPictures) {
    this.platform = platform;
    this.slot = slot;
    this.events = events;
    this.pictures = pictures;
    looks = new Looks(platform, slot, events, fullPictures);
    waiter = new Waiter(platform, looks, events, pictures);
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
      JSONObject settle = job.fields.optJSONObject("settle");
      Look earlier = looks.last();
      looks.begin(job);
      Look look = job.fields.optBoolean("reuse") ? looks.unchanged(job) : null;
      boolean reused = look != null;
      if (!reused) look = settle == null ? looks.take(job) : waiter.settle(job, after, settle);
      JSONObject reply = new JSONObject().put("reused", reused).put("early", look.early && !reused);
      // Nobody waits for the read of an input that another has followed.
      boolean outdated = after != null && after.followed;
      if (job.fields.optBoolean("comparePicture") && isKnown(job, look) && !outdated) {
        look = comparePicture(job, look, settle, reply);
      }
      reply.put("settled", look.settled);
      reply.put("stillMs", reused ? 0 : looks.finish(job, look, earlier));
      keepPicture(job);
      if (!isKnown(job, look)) job.body = deflate(look.body);
      reply.put("waitedMs", Math.max(0, look.startedAt - start));
      reply.put("digest", look.digest).put("displays", Replies.displays(look.displays));
      // After the windows, so that no window is newer than the activities.
      reply.put("tasks", Replies.tasks(tasks(platform))).put("locked", platform.locked());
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
    job.body =
        platform.encodeJpeg(platform.capturePixels(display, width, height), width, height, quality);
    if (!Args.display(job.fields, platform).hasGeometryOf(display)) {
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

  private void keepPicture(Job job) {
    if (!job.fields.has("keepPicture")) return;
    int id = job.fields.optInt("keepPicture");
    for (Screen.Display display : platform.displays()) {
      if (display.id == id) pictures.keep(display);
    }
  }

  private Look comparePicture(Job job, Look first, JSONObject settle, JSONObject reply)
      throws Exception {
    Screen.Display display = pictures.keptDisplay();
    Look look = first;
    long start = Events.now();
    String result =
        pictures.compare(
            job, look.windows, () -> settle != null && events.count() != first.eventCount);
    if (Pictures.INTERRUPTED.equals(result)) {
      // What moves may be a window that has only now been listed, and then no picture is needed.
      JSONObject quiet = new JSONObject(settle.toString()).put("reactionMs", 0).put("leastMs", 0);
      look = waiter.settle(job, null, quiet);
      if (!isKnown(job, look)) return look;
      look.settled = first.settled;
      start = Events.now();
      result = pictures.compare(job, look.windows, () -> false);
    }
    if (display != null && result != null) {
      reply.put("picture", new JSONObject().put("display", display.id).put("result", result));
    }
    // The app may have reacted while a ripple was waited for.
    if (Events.now() - start <= Waiter.LOOK_GAP_MS) return look;
    Look later = looks.take(job);
    later.settled = look.settled;
    return later;
  }

  /** A tree shrinks to about a fifth. */
  private static byte[] deflate(byte[] body) throws IOException {
    Wire.checkSize(body);
    ByteArrayOutputStream deflated = new ByteArrayOutputStream();
    try (DeflaterOutputStream stream = new DeflaterOutputStream(deflated)) {
      stream.write(body);
    }
    return deflated.toByteArray();
  }

  private static boolean isKnown(Job job, Look look) {
    return look.digest.equals(job.fields.optString("digest"));
  }

  /** Tasks only lend the activity's name and extent, which is no reason to fail a read. */
  static List<Screen.Task> tasks(Platform platform) {
    try {
      return platform.tasks();
    } catch (RuntimeException e) {
      return Collections.emptyList();
    }
  }
}
