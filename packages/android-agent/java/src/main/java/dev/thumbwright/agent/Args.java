package dev.thumbwright.agent;

import org.json.JSONArray;
import org.json.JSONObject;

/** Checked access to the fields of a request. */
final class Args {
  static final int LONGEST_MS = 600_000;

  private Args() {}

  static double number(Object value, String name, double least, double most) {
    double number = value instanceof Number ? ((Number) value).doubleValue() : Double.NaN;
    if (number >= least && number <= most) return number;
    throw Failure.bad(name + " must be a number from " + (long) least + " to " + (long) most);
  }

  static int whole(JSONObject fields, String name, int least, int most) {
    return (int) Math.round(number(fields.opt(name), name, least, most));
  }

  static int duration(JSONObject fields, String name) {
    return whole(fields, name, 0, LONGEST_MS);
  }

  static String text(JSONObject fields, String name) {
    Object value = fields.opt(name);
    if (value instanceof String) return (String) value;
    throw Failure.bad(name + " must be a text");
  }

  static JSONArray list(JSONObject fields, String name, int most) {
    JSONArray list = fields.optJSONArray(name);
    if (list != null && list.length() >= 1 && list.length() <= most) return list;
    throw Failure.bad(name + " must be a list of 1 to " + most);
  }

  /** Android drops an event for a display that is not there, without a word. */
  static Screen.Display display(JSONObject fields, Platform platform) {
    int id = whole(fields, "display", 0, Integer.MAX_VALUE);
    for (Screen.Display display : platform.displays()) {
      if (display.id == id) return display;
    }
    throw new Failure("UNKNOWN_DISPLAY", "there is no display " + id);
  }

  static int displayOrFocused(JSONObject fields, Platform platform) {
    return fields.has("display") ? display(fields, platform).id : Key.FOCUSED_DISPLAY;
  }
}
