package dev.thumbwright.agent;

import java.io.ByteArrayOutputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.json.JSONArray;
import org.json.JSONException;
import org.json.JSONObject;

/** Sends full-size frames as patches to the last one, and waits for a game to come to rest. */
final class Frames {
  private static final int MOST_AREAS = 512;

  /** The frame that a client was last sent of a display. */
  private static final class Sent {
    long id;
    int quality;
    Screen.Display display;
    long[] digests;
  }

  private final Platform platform;
  private final FullPictures pictures;
  private final Map<Integer, Sent> sent = new ConcurrentHashMap<>();

  Frames(Platform platform, FullPictures pictures) {
    this.platform = platform;
    this.pictures = pictures;
  }

  JSONObject patches(Job job) throws Exception {
    Screen.Display display = Args.display(job.fields, platform);
    int quality = Args.whole(job.fields, "quality", 1, 100);
    if (!display.on) throw new Failure("CAPTURE_FAILED", "display " + display.id + " is off");
    JSONObject rest = job.fields.optJSONObject("rest");
    Picture picture = rest == null ? pictures.take(display) : awaitRest(job, display, rest);
    if (!Args.display(job.fields, platform).hasGeometryOf(display)) {
      throw new Failure("CAPTURE_FAILED", "display " + display.id + " turned during the capture");
    }

    Sent base = sent.get(display.id);
    boolean isHeld =
        base != null
            && base.id == job.fields.optLong("base", -1)
            && base.quality == quality
            && base.display.hasGeometryOf(display);
    Sent next = new Sent();
    next.id = job.id;
    next.quality = quality;
    next.display = display;
    next.digests = picture.digests();
    ByteArrayOutputStream body = new ByteArrayOutputStream();
    JSONArray patches = new JSONArray();
    for (int[] edges : Patches.since(isHeld ? base.digests : null, picture)) {
      int width = edges[2] - edges[0];
      byte[] jpeg = platform.encodeJpeg(picture.crop(edges), width, edges[3] - edges[1], quality);
      body.write(jpeg);
      patches.put(Replies.rectangle(edges).put(jpeg.length));
    }
    sent.put(display.id, next);
    job.body = body.toByteArray();
    return new JSONObject()
        .put("id", next.id)
        .put("patches", patches)
        .put("ageMs", Events.now() - picture.takenAt)
        .put("display", Replies.display(display));
  }

  /** The first picture that differs little from the one before, or the last in time. */
  private Picture awaitRest(Job job, Screen.Display display, JSONObject rest) throws Exception {
    long gapMs = Args.duration(rest, "gapMs");
    long start = Events.now();
    long smallFrom = start + Args.duration(rest, "smallAfterMs");
    long deadline = start + Args.duration(rest, "maxMs");
    double area = (double) display.width * display.height;
    double most = area * share(rest, "share");
    double small = area * share(rest, "smallShare");
    double mostElsewhere = area * share(rest, "shareElsewhere");
    List<int[]> ignored = areas(rest, "ignore");
    List<int[]> known = areas(rest, "moving");
    known.addAll(ignored);
    job.sleep(Args.duration(rest, "afterMs"));
    Picture earlier = pictures.take(display);
    // A new mirror gives its first picture late.
    long nextAt = Math.max(earlier.takenAt + gapMs, Events.now() + gapMs / 2);
    while (true) {
      earlier.digests();
      job.sleep(nextAt - Events.now());
      Picture later = pictures.take(display);
      int changed = later.changeSince(earlier, ignored).pixels;
      boolean atRest =
          changed <= most
              || (changed < small
                  && (later.takenAt >= smallFrom
                      || later.changeSince(earlier, known).pixels <= mostElsewhere));
      if (atRest || later.takenAt >= deadline) return later;
      earlier = later;
      nextAt = later.takenAt + gapMs;
    }
  }

  private static double share(JSONObject fields, String name) {
    return Args.number(fields.opt(name), name, 0, 1);
  }

  private static List<int[]> areas(JSONObject fields, String name) throws JSONException {
    JSONArray list = fields.getJSONArray(name);
    if (list.length() > MOST_AREAS) throw Failure.bad(name + " has too many rectangles");
    List<int[]> areas = new ArrayList<>();
    for (int i = 0; i < list.length(); i++) {
      JSONArray edges = list.getJSONArray(i);
      areas.add(new int[] {edges.getInt(0), edges.getInt(1), edges.getInt(2), edges.getInt(3)});
    }
    return areas;
  }
}
