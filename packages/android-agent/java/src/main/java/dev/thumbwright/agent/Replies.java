package dev.thumbwright.agent;

import java.util.List;
import org.json.JSONArray;
import org.json.JSONException;
import org.json.JSONObject;

/** Displays, tasks and rectangles as JSON. */
final class Replies {
  private Replies() {}

  static JSONObject display(Screen.Display display) throws JSONException {
    return new JSONObject()
        .put("id", display.id)
        .put("uniqueId", display.uniqueId)
        .put("name", display.name)
        .put("width", display.width)
        .put("height", display.height)
        .put("rotation", display.rotation)
        .put("density", display.density)
        .put("on", display.on)
        .put("virtual", display.virtual);
  }

  static JSONArray displays(List<Screen.Display> displays) throws JSONException {
    JSONArray list = new JSONArray();
    for (Screen.Display display : displays) list.put(display(display));
    return list;
  }

  static JSONArray rectangle(int[] edges) {
    JSONArray list = new JSONArray();
    for (int edge : edges) list.put(edge);
    return list;
  }

  static JSONArray tasks(List<Screen.Task> tasks) throws JSONException {
    JSONArray list = new JSONArray();
    for (Screen.Task task : tasks) {
      list.put(
          new JSONObject()
              .put("id", task.id)
              .put("depth", task.depth)
              .put("display", task.display)
              .put("app", task.app)
              .put("activity", task.activity)
              .put("bounds", rectangle(task.bounds)));
    }
    return list;
  }
}
