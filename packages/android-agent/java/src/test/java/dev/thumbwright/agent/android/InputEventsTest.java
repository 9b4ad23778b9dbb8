package dev.thumbwright.agent.android;

import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertFalse;
import static org.junit.Assert.assertNull;
import static org.junit.Assert.assertTrue;

import android.view.InputDevice;
import android.view.KeyEvent;
import android.view.MotionEvent;
import dev.thumbwright.agent.Key;
import dev.thumbwright.agent.Motion;
import java.util.List;
import java.util.Map;
import org.junit.Test;
import org.junit.runner.RunWith;
import org.robolectric.RobolectricTestRunner;

@RunWith(RobolectricTestRunner.class)
public class InputEventsTest {
  @Test
  public void aSecondFingerCarriesItsIndexAndEveryPointer() {
    MotionEvent event = InputEvents.touch(twoFingers(Motion.POINTER_DOWN));
    assertEquals(MotionEvent.ACTION_POINTER_DOWN, event.getActionMasked());
    assertEquals(1, event.getActionIndex());
    assertEquals(List.of(0, 4), List.of(event.getPointerId(0), event.getPointerId(1)));
    assertEquals(List.of(10f, 40f), List.of(event.getX(0), event.getY(1)));
    assertEquals(List.of(100L, 150L), List.of(event.getDownTime(), event.getEventTime()));
    assertEquals(InputDevice.SOURCE_TOUCHSCREEN, event.getSource());
    assertEquals(MotionEvent.TOOL_TYPE_FINGER, event.getToolType(1));
  }

  @Test
  public void onlyPointerActionsCarryAnIndex() {
    assertEquals(
        MotionEvent.ACTION_CANCEL, InputEvents.touch(twoFingers(Motion.CANCEL)).getAction());
    assertEquals(MotionEvent.ACTION_MOVE, InputEvents.touch(twoFingers(Motion.MOVE)).getAction());
    Motion lifting = twoFingers(Motion.POINTER_UP);
    lifting.cancelled = true;
    assertEquals(MotionEvent.ACTION_POINTER_UP | 0x100, InputEvents.touch(lifting).getAction());
    assertEquals(0x20, InputEvents.touch(lifting).getFlags());
  }

  @Test
  public void aKeyHasItsSourceDisplayAndLongPress() {
    Key key = new Key(true, KeyEvent.KEYCODE_BUTTON_A, 0x3000);
    key.source = "gamepad";
    key.display = 2;
    key.repeat = 1;
    KeyEvent event = InputEvents.key(key);
    assertEquals(KeyEvent.KEYCODE_BUTTON_A, event.getKeyCode());
    assertEquals(InputDevice.SOURCE_GAMEPAD, event.getSource());
    assertEquals(2, event.getDisplayId());
    assertTrue(event.isLongPress() && event.isCtrlPressed());
    key.repeat = 2;
    assertFalse(InputEvents.key(key).isLongPress());
    KeyEvent up = InputEvents.key(new Key(false, KeyEvent.KEYCODE_A, 0));
    assertEquals(List.of(KeyEvent.ACTION_UP, -1), List.of(up.getAction(), up.getDisplayId()));
  }

  @Test
  public void axesMakeAJoystickMove() {
    MotionEvent event =
        InputEvents.axes(0, Map.of(MotionEvent.AXIS_X, 0.5f, MotionEvent.AXIS_RTRIGGER, 1f), 7);
    assertEquals(InputDevice.SOURCE_JOYSTICK, event.getSource());
    assertEquals(MotionEvent.ACTION_MOVE, event.getAction());
    assertEquals(0.5f, event.getAxisValue(MotionEvent.AXIS_X), 0);
    assertEquals(1f, event.getAxisValue(MotionEvent.AXIS_RTRIGGER), 0);
  }

  @Test
  public void onlyAsciiIsTypedByKeys() {
    Key first = InputEvents.keysFor("a").get(0);
    assertTrue(first.down);
    assertEquals(KeyEvent.KEYCODE_A, first.code);
    assertNull(InputEvents.keysFor("aç"));
  }

  private static Motion twoFingers(int action) {
    Motion motion = new Motion();
    motion.action = action;
    motion.index = 1;
    motion.downTime = 100;
    motion.eventTime = 150;
    motion.pointers.addAll(List.of(new Motion.Pointer(0, 10, 20), new Motion.Pointer(4, 30, 40)));
    return motion;
  }
}
