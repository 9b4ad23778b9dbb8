package dev.thumbwright.agent.android;

import static android.view.accessibility.AccessibilityNodeInfo.EXTRA_DATA_TEXT_CHARACTER_LOCATION_ARG_LENGTH;
import static android.view.accessibility.AccessibilityNodeInfo.EXTRA_DATA_TEXT_CHARACTER_LOCATION_ARG_START_INDEX;
import static android.view.accessibility.AccessibilityNodeInfo.EXTRA_DATA_TEXT_CHARACTER_LOCATION_KEY;

import android.graphics.Rect;
import android.graphics.RectF;
import android.os.Bundle;
import android.os.Parcelable;
import android.os.SystemClock;
import android.view.accessibility.AccessibilityNodeInfo;
import dev.thumbwright.agent.Screen;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** Asks a view where it draws the characters of its text. */
final class CharacterBounds {
  private CharacterBounds() {}

  /** The visible node with the range's text and bounds, or null. A root may be null. */
  static AccessibilityNodeInfo findView(
      List<AccessibilityNodeInfo> roots, Screen.Display display, Screen.TextRange range) {
    List<AccessibilityNodeInfo> queue = new ArrayList<>(roots);
    QueryTimer timer = new QueryTimer(SystemClock::uptimeMillis);
    // The limit also ends a cycle, which a faulty node provider can make.
    for (int next = 0; next < queue.size() && next < TreeWalk.MOST_NODES; next++) {
      AccessibilityNodeInfo node = queue.get(next);
      if (node == null) continue;
      if (TreeWalk.text(node.getText()).equals(range.text)
          && Arrays.equals(TreeWalk.visibleBounds(node, display), range.bounds)) {
        return node;
      }
      for (int i = 0; i < node.getChildCount(); i++) {
        AccessibilityNodeInfo child = timer.check(node.getChild(i));
        if (child != null && child.isVisibleToUser()) queue.add(child);
      }
    }
    return null;
  }

  static List<int[]> ask(AccessibilityNodeInfo node, Screen.TextRange range) {
    boolean answered =
        node.refreshWithExtraData(EXTRA_DATA_TEXT_CHARACTER_LOCATION_KEY, arguments(range));
    // The refresh also brings the present text, in which the offsets may mean other words.
    boolean sameText = TreeWalk.text(node.getText()).equals(range.text);
    return answered && sameText ? read(node) : new ArrayList<int[]>();
  }

  static Bundle arguments(Screen.TextRange range) {
    Bundle arguments = new Bundle();
    arguments.putInt(EXTRA_DATA_TEXT_CHARACTER_LOCATION_ARG_START_INDEX, range.start);
    arguments.putInt(EXTRA_DATA_TEXT_CHARACTER_LOCATION_ARG_LENGTH, range.end - range.start);
    return arguments;
  }

  /** The answer is in screen pixels, with null for a character that is out of sight. */
  @SuppressWarnings("deprecation") // The typed getter needs API 33.
  static List<int[]> read(AccessibilityNodeInfo node) {
    List<int[]> boxes = new ArrayList<>();
    Parcelable[] answer =
        node.getExtras().getParcelableArray(EXTRA_DATA_TEXT_CHARACTER_LOCATION_KEY);
    if (answer == null) return boxes;
    for (Parcelable character : answer) {
      if (!(character instanceof RectF)) continue;
      Rect box = new Rect();
      ((RectF) character).round(box);
      // Characters that an ellipsis stands for have no width.
      if (!box.isEmpty()) boxes.add(TreeWalk.corners(box));
    }
    return boxes;
  }
}
