package dev.thumbwright.agent;

import java.math.BigInteger;
import java.security.MessageDigest;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import org.json.JSONArray;
import org.json.JSONException;
import org.json.JSONObject;

/** Answers the requests that look at the screen. */
final class Reader {
  private static final int DIGEST_BYTES = 16;
  private static final int LONGEST_EDGE = 16_384;

  private final Platform platform;
  private final AutomationSlot slot;
  private final Events events;

  Reader(Platform platform, AutomationSlot slot, Events events) {
    this.platform = platform;
    this.slot = slot;
    this.events = events;
  }

  /** The input that it is to follow may be null. */
  JSONObject read(Job job, Job after) throws Exception {
    slot.enter();
    try {
      if (after != null) job.follow(after);
      if (job.fields.optBoolean("reconnect")) slot.release();
      slot.listen();
      long start = Events.now();
      JSONObject reply = new JSONObject().put("settled", settle(job, after != null));
      reply.put("waitedMs", Events.now() - start);
      describe(job, reply);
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

  private boolean settle(Job job, boolean acted) throws InterruptedException {
    JSONObject settle = job.fields.optJSONObject("settle");
    if (settle == null) return false;
    long firstEventMs = acted ? Args.duration(settle, "firstEventMs") : 0;
    return events.settle(
        job, Args.duration(settle, "quietMs"), Args.duration(settle, "maxMs"), firstEventMs);
  }

  private void describe(Job job, JSONObject reply) throws Exception {
    boolean withTrees = job.fields.optBoolean("tree", true);
    List<Screen.Display> displays = platform.displays();
    job.checkCancelled();
    List<Screen.Window> windows = slot.windows(displays, withTrees);
    if (withTrees) checkTrees(windows);
    byte[] body = new TreeWriter().write(windows);
    byte[] hash = Arrays.copyOf(MessageDigest.getInstance("SHA-256").digest(body), DIGEST_BYTES);
    String digest = new BigInteger(1, hash).toString(16);
    if (!digest.equals(job.fields.optString("digest"))) job.body = body;
    reply.put("digest", digest).put("displays", Replies.displays(displays));
    reply.put("tasks", Replies.tasks(tasks())).put("locked", platform.locked());
  }

  /** Tasks only lend the activity's name and extent, which is no reason to fail a read. */
  private List<Screen.Task> tasks() {
    try {
      return platform.tasks();
    } catch (RuntimeException e) {
      return Collections.emptyList();
    }
  }

  /** A missing tree must not pass for an empty screen. */
  private static void checkTrees(List<Screen.Window> windows) {
    if (windows.isEmpty()) throw new Failure("DUMP_FAILED", "the agent found no window to read");
    for (Screen.Window window : windows) {
      if (window.focused && window.root == null) {
        throw new Failure("DUMP_FAILED", "the focused window gave no tree");
      }
    }
  }
}
