package dev.thumbwright.agent;

import java.util.Collections;
import java.util.List;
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
  private final Waiter waiter;

  Reader(Platform platform, AutomationSlot slot, Events events, Pictures pictures) {
    this.platform = platform;
    this.slot = slot;
    this.events = events;
    this.pictures = pictures;
    waiter = new Waiter(platform, slot, events, pictures);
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
      Look look = settle == null ? waiter.look(job) : waiter.settle(job, after, settle);
      JSONObject reply = new JSONObject().put("settled", look.settled).put("early", look.early);
      // Nobody waits for the read of an input that another has followed.
      boolean outdated = after != null && after.followed;
      if (job.fields.optBoolean("comparePicture") && isKnown(job, look) && !outdated) {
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
    return Events.now() - start > Waiter.LOOK_GAP_MS ? waiter.look(job) : look;
  }

  private static boolean isKnown(Job job, Look look) {
    return look.digest.equals(job.fields.optString("digest"));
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
