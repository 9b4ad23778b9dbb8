package dev.thumbwright.device.shadows;

import android.os.SystemClock;
import android.view.KeyCharacterMap;
import android.view.KeyEvent;
import java.util.ArrayList;
import java.util.List;
import org.robolectric.annotation.Implementation;
import org.robolectric.annotation.Implements;
import org.robolectric.shadows.ShadowKeyCharacterMap;

/** Robolectric's key map, corrected where it differs from Android's Virtual.kcm. */
@Implements(KeyCharacterMap.class)
public class KeyMap extends ShadowKeyCharacterMap {
  private static final int SHIFT = KeyEvent.META_SHIFT_ON | KeyEvent.META_SHIFT_LEFT_ON;

  /** Ctrl+V is a shortcut, and types no "v". */
  @Implementation
  protected static char nativeGetCharacter(long map, int keyCode, int meta) {
    if ((meta & (KeyEvent.META_CTRL_ON | KeyEvent.META_META_ON)) != 0) return 0;
    return ShadowKeyCharacterMap.nativeGetCharacter(map, keyCode, meta);
  }

  /** Null when a character has no key. Shift goes down and up around a key that needs it. */
  @Implementation
  protected static KeyEvent[] nativeGetEvents(long map, char[] characters) {
    List<KeyEvent> events = new ArrayList<>();
    for (char character : characters) {
      int plain = keyFor(character, 0);
      int shifted = keyFor(character, SHIFT);
      if (plain != KeyEvent.KEYCODE_UNKNOWN) {
        press(events, plain, 0);
      } else if (shifted != KeyEvent.KEYCODE_UNKNOWN) {
        events.add(event(KeyEvent.ACTION_DOWN, KeyEvent.KEYCODE_SHIFT_LEFT, SHIFT));
        press(events, shifted, SHIFT);
        events.add(event(KeyEvent.ACTION_UP, KeyEvent.KEYCODE_SHIFT_LEFT, 0));
      } else {
        return null;
      }
    }
    return events.toArray(new KeyEvent[0]);
  }

  private static int keyFor(char character, int meta) {
    for (int key = 1; key <= KeyEvent.KEYCODE_PLUS; key++) {
      if (nativeGetCharacter(0, key, meta) == character) return key;
    }
    return KeyEvent.KEYCODE_UNKNOWN;
  }

  private static void press(List<KeyEvent> events, int key, int meta) {
    events.add(event(KeyEvent.ACTION_DOWN, key, meta));
    events.add(event(KeyEvent.ACTION_UP, key, meta));
  }

  private static KeyEvent event(int action, int key, int meta) {
    long now = SystemClock.uptimeMillis();
    return new KeyEvent(now, now, action, key, 0, meta, KeyCharacterMap.VIRTUAL_KEYBOARD, 0);
  }
}
