package dev.thumbwright.agent.android;

import static android.view.accessibility.AccessibilityNodeInfo.EXTRA_DATA_TEXT_CHARACTER_LOCATION_KEY;
import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertNull;
import static org.junit.Assert.assertTrue;
import static org.robolectric.Shadows.shadowOf;

import android.app.Activity;
import android.graphics.Rect;
import android.view.View;
import android.view.accessibility.AccessibilityNodeInfo;
import android.widget.TextView;
import dev.thumbwright.agent.Screen;
import java.util.Arrays;
import java.util.List;
import org.junit.Test;
import org.junit.runner.RunWith;
import org.robolectric.Robolectric;
import org.robolectric.RobolectricTestRunner;
import org.robolectric.RuntimeEnvironment;
import org.robolectric.annotation.Config;
import org.robolectric.annotation.Implements;

@RunWith(RobolectricTestRunner.class)
@Config(shadows = CharacterBoundsTest.PlainVirtualDevices.class)
public class CharacterBoundsTest {
  /** Robolectric's own shadow names a class that API 34 lacks, and an activity would load it. */
  @Implements(
      className = "android.companion.virtual.VirtualDeviceManager",
      minSdk = 34,
      isInAndroidSdk = false)
  public static class PlainVirtualDevices {}

  private static final String SENTENCE = "No account? Join";

  @Test
  public void aTextViewAnswersWithTheBoxOfEachCharacterOnTheScreen() {
    Activity activity = Robolectric.buildActivity(Activity.class).setup().get();
    TextView view = new TextView(activity);
    view.setText(SENTENCE);
    view.setPadding(30, 20, 0, 0);
    activity.setContentView(view);
    shadowOf(activity.getMainLooper()).idle();

    AccessibilityNodeInfo node = AccessibilityNodeInfo.obtain(view);
    assertEquals(List.of(), CharacterBounds.read(node));
    view.addExtraDataToAccessibilityNodeInfo(
        node, EXTRA_DATA_TEXT_CHARACTER_LOCATION_KEY, CharacterBounds.arguments(range()));
    List<int[]> boxes = CharacterBounds.read(node);
    int[] origin = new int[2];
    view.getLocationOnScreen(origin);
    assertEquals(4, boxes.size());
    assertEquals(origin[0] + 30 + view.getLayout().getPrimaryHorizontal(12), boxes.get(0)[0], 1);
    assertEquals(origin[1] + 20, boxes.get(0)[1]);
    assertTrue(boxes.get(3)[0] > boxes.get(0)[0]);
  }

  @Test
  public void theViewIsFoundByItsTextAndItsBounds() {
    AccessibilityNodeInfo root = node("", 0);
    shadowOf(root).addChild(node(SENTENCE, 0));
    shadowOf(root).addChild(node("Other words", 100));
    List<AccessibilityNodeInfo> roots = Arrays.asList(null, root);
    Screen.Display display = new Screen.Display();
    display.width = 400;
    display.height = 800;
    assertNull(CharacterBounds.findView(roots, display, range()));

    AccessibilityNodeInfo wanted = node(SENTENCE, 100);
    wanted.setViewIdResourceName("wanted");
    shadowOf(root).addChild(wanted);
    assertEquals(
        "wanted", CharacterBounds.findView(roots, display, range()).getViewIdResourceName());
  }

  private static Screen.TextRange range() {
    Screen.TextRange range = new Screen.TextRange();
    range.bounds = new int[] {0, 100, 400, 150};
    range.text = SENTENCE;
    range.start = 12;
    range.end = 16;
    return range;
  }

  private static AccessibilityNodeInfo node(String text, int top) {
    AccessibilityNodeInfo node =
        AccessibilityNodeInfo.obtain(new View(RuntimeEnvironment.getApplication()));
    node.setVisibleToUser(true);
    node.setText(text);
    node.setBoundsInScreen(new Rect(0, top, 500, top + 50));
    return node;
  }
}
