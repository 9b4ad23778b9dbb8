package dev.thumbwright.agent;

import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.json.JSONArray;
import org.json.JSONObject;

/** Writes windows as JSON in which a node is twenty numbers, and each text is written once. */
final class TreeWriter {
  private final StringBuilder json = new StringBuilder();
  private final Map<String, Integer> strings = new LinkedHashMap<>();

  byte[] write(List<Screen.Window> windows) {
    json.append("{\"windows\":[");
    for (Screen.Window window : windows) window(window);
    closeList();
    json.append(",\"strings\":").append(new JSONArray(strings.keySet())).append('}');
    return json.toString().getBytes(StandardCharsets.UTF_8);
  }

  private void window(Screen.Window window) {
    json.append("{\"id\":").append(window.id);
    json.append(",\"display\":").append(window.display);
    json.append(",\"kind\":").append(JSONObject.quote(window.kind));
    json.append(",\"layer\":").append(window.layer);
    json.append(",\"focused\":").append(window.focused);
    json.append(",\"app\":").append(JSONObject.quote(window.app));
    json.append(",\"bounds\":").append(Arrays.toString(window.bounds));
    json.append(",\"region\":").append(Arrays.deepToString(window.region.toArray()));
    json.append(",\"nodes\":[");
    if (window.root != null) node(window.root);
    closeList();
    json.append("},");
  }

  private void node(Screen.Node node) {
    numbers(node.children.size(), node.flags, node.index, node.drawingOrder);
    texts(node.className, node.app, node.id, node.text, node.description, node.hint, node.range);
    texts(node.state, node.labeledBy, node.links, node.scrollActions, node.error);
    numbers(node.bounds);
    for (Screen.Node child : node.children) node(child);
  }

  private void numbers(int... numbers) {
    for (int number : numbers) json.append(number).append(',');
  }

  private void texts(String... texts) {
    for (String text : texts) {
      strings.putIfAbsent(text, strings.size());
      json.append(strings.get(text)).append(',');
    }
  }

  private void closeList() {
    int last = json.length() - 1;
    if (json.charAt(last) == ',') json.setLength(last);
    json.append(']');
  }
}
