package dev.thumbwright.agent.android;

import static org.junit.Assert.assertArrayEquals;
import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertFalse;
import static org.junit.Assert.assertNotNull;
import static org.junit.Assert.assertTrue;

import android.content.ClipData;
import android.graphics.Bitmap;
import android.graphics.BitmapFactory;
import android.graphics.Color;
import android.os.Build;
import android.view.accessibility.AccessibilityEvent;
import dev.thumbwright.agent.Platform;
import dev.thumbwright.agent.Screen;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.junit.Test;
import org.junit.runner.RunWith;
import org.robolectric.RobolectricTestRunner;
import org.robolectric.annotation.Config;

@RunWith(RobolectricTestRunner.class)
public class PlatformTest {
  @Test
  public void everyHiddenMemberResolves() {
    for (Hidden hidden : Hidden.values()) {
      if (hidden.isUsedOn(Build.VERSION.SDK_INT)) assertNotNull(hidden.member());
    }
  }

  @Test
  @Config(qualifiers = "w360dp-h640dp-xhdpi")
  public void readsDisplays() {
    Screen.Display display = new AndroidPlatform().displays().get(0);
    assertEquals(
        List.of(0, 720, 1280, 320),
        List.of(display.id, display.width, display.height, display.density));
    assertTrue(display.on && !display.virtual);
  }

  @Test
  public void tellsToastsFromNotifications() {
    List<String> heard = new ArrayList<>();
    Platform.Listener listener =
        new Platform.Listener() {
          @Override
          public void onEvent() {
            heard.add("event");
          }

          @Override
          public void onToast(String text, String app) {
            heard.add(app + ": " + text);
          }
        };
    for (String className :
        Arrays.asList("android.widget.Toast$TN", "android.app.Notification", null)) {
      AccessibilityEvent event =
          AccessibilityEvent.obtain(AccessibilityEvent.TYPE_NOTIFICATION_STATE_CHANGED);
      event.setClassName(className);
      event.setPackageName("app");
      event.getText().addAll(Arrays.asList("Saved", null, "it"));
      AndroidAutomation.report(event, listener);
    }
    assertEquals(List.of("event", "app: Saved it", "event", "event"), heard);
  }

  @Test
  public void fillsTheClipboardsArgumentsByType() {
    ClipData clip = ClipData.newPlainText(null, "a");
    Class<?>[] android14 = {ClipData.class, String.class, String.class, int.class, int.class};
    assertArrayEquals(
        new Object[] {clip, "com.android.shell", null, 10, 0},
        AndroidClipboard.arguments(android14, clip, 10));
  }

  @Test
  public void encodesRowsWithoutTheirPadding() {
    // Green, because a desktop's Skia swaps red and blue where Android's does not.
    int stride = 20 * 4;
    byte[] padded = new byte[15 * stride + 16 * 4];
    assertTrue(Mirror.isBlack(Mirror.unpad(ByteBuffer.wrap(padded), stride, 16, 16)));
    for (int at = 0; at < padded.length; at += 4) {
      padded[at + (at % stride < 16 * 4 ? 1 : 2)] = padded[at + 3] = (byte) 255;
    }
    ByteBuffer pixels = Mirror.unpad(ByteBuffer.wrap(padded), stride, 16, 16);
    assertFalse(Mirror.isBlack(pixels));
    byte[] jpeg = Capture.encode(pixels, 16, 16, 90);
    Bitmap picture = BitmapFactory.decodeByteArray(jpeg, 0, jpeg.length);
    int corner = picture.getPixel(15, 15);
    assertTrue(Integer.toHexString(corner), Color.green(corner) > 240 && Color.blue(corner) < 16);
  }
}
