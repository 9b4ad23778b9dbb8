package dev.thumbwright.agent;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.json.JSONArray;
import org.json.JSONException;
import org.json.JSONObject;

/** Plays the paths of some fingers against the device's clock. */
final class Gesture {
  /** About 120 events a second, as a touchscreen gives. */
  private static final long STEP_MS = 8;

  private static final int MOST_POINTS = 100_000;

  private final Job job;
  private final Fingers fingers;
  private final List<Track> tracks = new ArrayList<>();

  Gesture(Job job, Fingers fingers) throws JSONException {
    this.job = job;
    this.fingers = fingers;
    JSONArray list = Args.list(job.fields, "tracks", Fingers.MOST);
    Set<Object> named = new HashSet<>();
    int landing = 0;
    for (int i = 0; i < list.length(); i++) {
      Track track = new Track(list.getJSONObject(i));
      if (!named.add(track.finger)) throw Failure.bad("two tracks name one finger");
      if (!fingers.isDown(track.finger)) landing++;
      tracks.add(track);
    }
    fingers.makeRoom(job, landing);
  }

  void play() throws InterruptedException {
    try {
      step(0);
      // Landing waits for Android, and that must not be taken out of a short press.
      long start = Events.now();
      for (long ms = 0; !tracks.isEmpty(); step(ms)) {
        long due = ms + STEP_MS;
        for (Track track : tracks) due = Math.min(due, track.times[track.next]);
        job.sleep(start + due - Events.now());
        ms = Math.max(due, Events.now() - start);
      }
    } finally {
      for (Track track : tracks) {
        if (track.next > 0 && fingers.isDown(track.finger)) fingers.lift(track.finger, true);
      }
    }
  }

  private void step(long ms) {
    for (Track track : tracks) {
      if (ms < track.times[0] || fingers.isDown(track.finger)) continue;
      fingers.land(job, track.finger, track.xs[0], track.ys[0]);
      track.next = 1;
    }
    boolean moved = false;
    for (Track track : tracks) {
      if (ms < track.times[0]) continue;
      job.sent = true;
      while (track.next < track.times.length && track.times[track.next] <= ms) track.next++;
      moved |= fingers.place(track.finger, track.at(track.xs, ms), track.at(track.ys, ms));
    }
    if (moved) fingers.move();
    for (Track track : new ArrayList<>(tracks)) {
      if (track.next < track.times.length) continue;
      tracks.remove(track);
      if (!track.hold && !fingers.lift(track.finger, false)) throw Fingers.refused();
    }
  }

  private static final class Track {
    final Object finger;
    final boolean hold;
    final float[] xs;
    final float[] ys;
    final int[] times;

    /** The first point that lies ahead. */
    int next;

    Track(JSONObject fields) throws JSONException {
      boolean named = fields.has("finger");
      finger = named ? (Object) Args.whole(fields, "finger", 0, Fingers.FAR) : new Object();
      hold = fields.optBoolean("hold");
      if (hold && !named) throw Failure.bad("a track that holds must name its finger");
      JSONArray points = Args.list(fields, "points", MOST_POINTS);
      xs = new float[points.length()];
      ys = new float[xs.length];
      times = new int[xs.length];
      for (int i = 0; i < xs.length; i++) {
        JSONObject point = points.getJSONObject(i);
        xs[i] = Fingers.coordinate(point, "x");
        ys[i] = Fingers.coordinate(point, "y");
        int earliest = i == 0 ? 0 : times[i - 1];
        times[i] = (int) Args.number(point.opt("atMs"), "atMs", earliest, Args.LONGEST_MS);
      }
    }

    float at(float[] values, long ms) {
      int from = next - 1;
      if (next == times.length) return values[from];
      float share = (float) (ms - times[from]) / (times[next] - times[from]);
      return values[from] + (values[next] - values[from]) * share;
    }
  }
}
