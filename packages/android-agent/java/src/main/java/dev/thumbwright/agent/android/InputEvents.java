package dev.thumbwright.agent.android;

import android.view.InputDevice;
import android.view.KeyCharacterMap;
import android.view.KeyEvent;
import android.view.MotionEvent;
import dev.thumbwright.agent.Key;
import dev.thumbwright.agent.Motion;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** Builds Android's input events. */
final class InputEvents {
  /** MotionEvent.FLAG_CANCELED. Before Android 13, apps take such a finger for one that lifted. */
  private static final int FLAG_CANCELED = 0x20;

  private InputEvents() {}

  static MotionEvent touch(Motion motion) {
    int count = motion.pointers.size();
    MotionEvent.PointerProperties[] properties = new MotionEvent.PointerProperties[count];
    MotionEvent.PointerCoords[] places = new MotionEvent.PointerCoords[count];
    for (int i = 0; i < count; i++) {
      Motion.Pointer pointer = motion.pointers.get(i);
      properties[i] = new MotionEvent.PointerProperties();
      properties[i].id = pointer.id;
      properties[i].toolType = MotionEvent.TOOL_TYPE_FINGER;
      places[i] = new MotionEvent.PointerCoords();
      places[i].x = pointer.x;
      places[i].y = pointer.y;
      places[i].pressure = motion.action == Motion.UP ? 0 : 1;
      places[i].size = 1;
    }
    int action = motion.action;
    if (action == Motion.POINTER_DOWN || action == Motion.POINTER_UP) {
      action |= motion.index << MotionEvent.ACTION_POINTER_INDEX_SHIFT;
    }
    int flags = motion.cancelled ? FLAG_CANCELED : 0;
    MotionEvent event =
        MotionEvent.obtain(
            motion.downTime,
            motion.eventTime,
            action,
            count,
            properties,
            places,
            0,
            0,
            1,
            1,
            0,
            0,
            InputDevice.SOURCE_TOUCHSCREEN,
            flags);
    Hidden.SET_EVENT_DISPLAY.call(event, motion.display);
    return event;
  }

  static MotionEvent axes(int display, Map<Integer, Float> axes, long now) {
    MotionEvent.PointerProperties[] properties = {new MotionEvent.PointerProperties()};
    properties[0].id = 0;
    MotionEvent.PointerCoords[] places = {new MotionEvent.PointerCoords()};
    for (Map.Entry<Integer, Float> axis : axes.entrySet()) {
      places[0].setAxisValue(axis.getKey(), axis.getValue());
    }
    MotionEvent event =
        MotionEvent.obtain(
            now,
            now,
            MotionEvent.ACTION_MOVE,
            1,
            properties,
            places,
            0,
            0,
            1,
            1,
            0,
            0,
            InputDevice.SOURCE_JOYSTICK,
            0);
    Hidden.SET_EVENT_DISPLAY.call(event, display);
    return event;
  }

  static KeyEvent key(Key key) {
    int action = key.down ? KeyEvent.ACTION_DOWN : KeyEvent.ACTION_UP;
    int flags = key.repeat == 1 ? KeyEvent.FLAG_LONG_PRESS : 0;
    KeyEvent event =
        new KeyEvent(
            key.downTime,
            key.eventTime,
            action,
            key.code,
            key.repeat,
            key.meta,
            KeyCharacterMap.VIRTUAL_KEYBOARD,
            0,
            flags,
            source(key.source));
    Hidden.SET_EVENT_DISPLAY.call(event, key.display);
    return event;
  }

  static List<Key> keysFor(String text) {
    // The map's few other characters are Alt combinations and dead keys, which many apps drop.
    if (!text.matches("[ -~\t\n]*")) return null;
    KeyEvent[] events =
        KeyCharacterMap.load(KeyCharacterMap.VIRTUAL_KEYBOARD).getEvents(text.toCharArray());
    if (events == null) return null;
    List<Key> keys = new ArrayList<>();
    for (KeyEvent event : events) {
      keys.add(
          new Key(
              event.getAction() == KeyEvent.ACTION_DOWN, event.getKeyCode(), event.getMetaState()));
    }
    return keys;
  }

  private static int source(String name) {
    if (name.equals("gamepad")) return InputDevice.SOURCE_GAMEPAD;
    return name.equals("dpad") ? InputDevice.SOURCE_DPAD : InputDevice.SOURCE_KEYBOARD;
  }
}
