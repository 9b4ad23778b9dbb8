package dev.thumbwright.agent;

import java.util.Iterator;
import java.util.Map;
import java.util.TreeMap;
import org.json.JSONException;
import org.json.JSONObject;

/** The axes of a gamepad. Each event carries all of them, as an absent one reads as centred. */
final class Joystick {
  private static final int LAST_AXIS = 63;

  private final Platform platform;
  private Map<Integer, Float> axes = new TreeMap<>();
  private int display;

  Joystick(Platform platform) {
    this.platform = platform;
  }

  void move(Job job) throws JSONException {
    JSONObject given = job.fields.getJSONObject("axes");
    int wanted = Args.displayOrFocused(job.fields, platform);
    Map<Integer, Float> next = new TreeMap<>(axes);
    for (Iterator<?> names = given.keys(); names.hasNext(); ) {
      String name = (String) names.next();
      Integer number = name.matches("\\d{1,2}") ? Integer.valueOf(name) : null;
      int axis = (int) Args.number(number, "axis", 0, LAST_AXIS);
      next.put(axis, (float) Args.number(given.opt(name), name, -1, 1));
    }
    boolean taken = platform.injectAxes(wanted, next);
    job.sent = true;
    axes = next;
    display = wanted;
    if (!taken) throw new Failure("COMMAND_FAILED", "Android refused the joystick event");
  }

  void releaseAll() {
    Map<Integer, Float> centred = axes;
    axes = new TreeMap<>();
    boolean tilted = false;
    for (Map.Entry<Integer, Float> axis : centred.entrySet()) tilted |= axis.setValue(0f) != 0;
    if (tilted) platform.injectAxes(display, centred);
  }
}
