package dev.thumbwright.agent;

import java.util.HashMap;
import java.util.Map;
import java.util.TreeMap;
import org.json.JSONException;
import org.json.JSONObject;

/** The fingers that are down. They are one stream of events: one display and one down time. */
final class Fingers {
  static final int MOST = 10;
  static final int FAR = 100_000;

  private final Platform platform;

  /** Pointer ids, by the host's number for a finger or by any object for one that has none. */
  private final Map<Object, Integer> ids = new HashMap<>();

  private final TreeMap<Integer, Motion.Pointer> pointers = new TreeMap<>();
  private int display;
  private long downTime;

  Fingers(Platform platform) {
    this.platform = platform;
  }

  static float coordinate(JSONObject point, String name) {
    return (float) Args.number(point.opt(name), name, -FAR, FAR);
  }

  void touch(Job job) throws JSONException {
    Integer finger = Args.whole(job.fields, "finger", 0, FAR);
    JSONObject point = job.fields.getJSONObject("point");
    float x = coordinate(point, "x");
    float y = coordinate(point, "y");
    String action = Args.text(job.fields, "action");
    if (action.equals("down")) {
      if (isDown(finger)) throw new Failure("FINGER_DOWN", "finger " + finger + " is down");
      makeRoom(job, 1);
      land(job, finger, x, y);
      return;
    }
    if (!action.matches("move|up|cancel"))
      throw Failure.bad("action must be down, move, up or cancel");
    if (!isDown(finger)) throw new Failure("FINGER_NOT_DOWN", "finger " + finger + " is not down");
    job.sent = true;
    place(finger, x, y);
    if (action.equals("move")) move();
    else if (!lift(finger, action.equals("cancel"))) throw refused();
  }

  boolean isDown(Object finger) {
    return ids.containsKey(finger);
  }

  /** Throws unless so many more fingers can land on the request's display. */
  void makeRoom(Job job, int more) {
    int wanted = Args.display(job.fields, platform).id;
    if (!ids.isEmpty() && wanted != display) {
      throw new Failure("FINGER_DOWN", "a finger is down on display " + display);
    }
    if (ids.size() + more > MOST) {
      throw new Failure("FINGER_DOWN", "no more than " + MOST + " fingers can be down");
    }
    display = wanted;
  }

  void land(Job job, Object finger, float x, float y) {
    boolean first = ids.isEmpty();
    if (tryToLand(job, finger, x, y)) return;
    // An injector that died may have left its finger down. The failed try has cancelled that.
    if (!first || !tryToLand(job, finger, x, y)) throw refused();
  }

  /** Takes effect with the next event. False when the finger is already there. */
  boolean place(Object finger, float x, float y) {
    int id = ids.get(finger);
    Motion.Pointer was = pointers.put(id, new Motion.Pointer(id, x, y));
    return was.x != x || was.y != y;
  }

  void move() {
    if (!platform.inject(event(Motion.MOVE, 0))) throw refused();
  }

  /** False when Android refuses the event. The finger counts as lifted either way. */
  boolean lift(Object finger, boolean cancelled) {
    int last = cancelled ? Motion.CANCEL : Motion.UP;
    Motion motion = event(ids.size() > 1 ? Motion.POINTER_UP : last, ids.get(finger));
    motion.cancelled = cancelled;
    pointers.remove(ids.remove(finger));
    return platform.inject(motion);
  }

  /** A cancel, because a finger that lifted would click whatever lies under it. */
  void releaseAll() {
    if (ids.isEmpty()) return;
    Motion motion = event(Motion.CANCEL, 0);
    motion.cancelled = true;
    ids.clear();
    pointers.clear();
    platform.inject(motion);
  }

  static Failure refused() {
    return new Failure("COMMAND_FAILED", "Android refused the touch");
  }

  private boolean tryToLand(Job job, Object finger, float x, float y) {
    int id = 0;
    while (pointers.containsKey(id)) id++;
    ids.put(finger, id);
    pointers.put(id, new Motion.Pointer(id, x, y));
    Motion motion = event(ids.size() > 1 ? Motion.POINTER_DOWN : Motion.DOWN, id);
    if (motion.action == Motion.DOWN) motion.downTime = downTime = motion.eventTime;
    boolean taken;
    try {
      taken = platform.inject(motion);
    } catch (RuntimeException e) {
      pointers.remove(ids.remove(finger));
      throw e;
    }
    // Android also answers false for an event that it queued and gave up waiting for.
    job.sent = true;
    if (!taken) lift(finger, true);
    return taken;
  }

  private Motion event(int action, int id) {
    Motion motion = new Motion();
    motion.action = action;
    motion.index = pointers.headMap(id).size();
    motion.display = display;
    motion.downTime = downTime;
    motion.eventTime = platform.uptime();
    motion.pointers.addAll(pointers.values());
    return motion;
  }
}
