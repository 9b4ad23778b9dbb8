package dev.thumbwright.agent.android;

import static org.junit.Assert.assertArrayEquals;
import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertNull;
import static org.junit.Assert.assertThrows;
import static org.junit.Assume.assumeTrue;
import static org.robolectric.Shadows.shadowOf;

import android.graphics.Rect;
import android.graphics.Region;
import android.text.SpannableString;
import android.text.style.URLSpan;
import android.text.style.UnderlineSpan;
import android.view.View;
import android.view.accessibility.AccessibilityNodeInfo;
import android.view.accessibility.AccessibilityNodeInfo.AccessibilityAction;
import android.view.accessibility.AccessibilityNodeInfo.RangeInfo;
import android.view.accessibility.AccessibilityWindowInfo;
import dev.thumbwright.agent.Failure;
import dev.thumbwright.agent.Screen;
import dev.thumbwright.agent.Screen.Node;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import org.junit.Test;
import org.junit.runner.RunWith;
import org.robolectric.RobolectricTestRunner;
import org.robolectric.RuntimeEnvironment;

@RunWith(RobolectricTestRunner.class)
public class TreeWalkTest {
  private final AccessibilityNodeInfo root = node(null, 0, 0, 1000, 2000);

  @Test
  public void copiesTextsFlagsAndRanges() {
    AccessibilityNodeInfo field = node(root, 1, 2, 3, 4);
    field.setClassName("android.widget.EditText");
    field.setViewIdResourceName("app:id/name");
    field.setText("你好 🙂");
    field.setHintText("Name");
    field.setContentDescription("Your name");
    field.setDrawingOrder(3);
    field.setPassword(true);
    field.setEnabled(true);
    field.setRangeInfo(RangeInfo.obtain(RangeInfo.RANGE_TYPE_INT, 0, 15, 7));
    Node node = walk().children.get(0);
    assertEquals(
        List.of(
            "android.widget.EditText", "app:id/name", "你好 🙂", "Name", "Your name", "0.0 15.0 7.0"),
        List.of(node.className, node.id, node.text, node.hint, node.description, node.range));
    assertEquals(List.of(3, Node.PASSWORD | Node.ENABLED), List.of(node.drawingOrder, node.flags));
    assertEquals("", walk().text);
  }

  @Test
  public void copiesStatesErrorsLinksAndScrollActions() {
    SpannableString sentence = new SpannableString("See the terms and the policy");
    sentence.setSpan(new URLSpan("https://example.com/policy"), 22, 28, 0);
    sentence.setSpan(new URLSpan("https://example.com/terms"), 8, 13, 0);
    sentence.setSpan(new UnderlineSpan(), 0, 3, 0);
    root.setText(sentence);
    root.setStateDescription("3 of 5");
    root.setError("Too short");
    root.addAction(AccessibilityAction.ACTION_SCROLL_DOWN);
    root.addAction(AccessibilityAction.ACTION_CLICK);
    root.addAction(AccessibilityAction.ACTION_SCROLL_FORWARD);
    Node node = walk();
    assertEquals(
        List.of("8-13 22-28", "3 of 5", "Too short", "forward down"),
        List.of(node.links, node.state, node.error, node.scrollActions));
  }

  @Test
  public void aLabelIsFoundFromEitherEnd() {
    AccessibilityNodeInfo name = node(root, 0, 0, 10, 10);
    AccessibilityNodeInfo city = node(root, 0, 10, 10, 20);
    AccessibilityNodeInfo nameLabel = node(root, 0, 20, 10, 30);
    AccessibilityNodeInfo cityLabel = node(root, 0, 30, 10, 40);
    nameLabel.setText("Name:");
    cityLabel.setContentDescription("City");
    shadowOf(name).setLabeledBy(nameLabel);
    shadowOf(cityLabel).setLabelFor(city);
    assertEquals(
        List.of("Name:", "City", "", ""),
        walk().children.stream().map(child -> child.labeledBy).toList());
  }

  @Test
  public void aWebInputsNameIsReadBesideItsPlaceholder() {
    root.getExtras()
        .putCharSequence(
            "androidx.view.accessibility.AccessibilityNodeInfoCompat.SUPPLEMENTAL_DESCRIPTION_KEY",
            "Email");
    assertEquals(List.of("Email", ""), List.of(walk().hint, walk().description));
    root.setHintText("you@example.com");
    assertEquals(List.of("you@example.com", "Email"), List.of(walk().hint, walk().description));
  }

  @Test
  public void theSupplementalDescriptionHasItsOwnGetterFromApi36() throws Exception {
    assumeTrue(RuntimeEnvironment.getApiLevel() >= 36);
    root.getClass()
        .getMethod("setSupplementalDescription", CharSequence.class)
        .invoke(root, "Email");
    assertEquals("Email", walk().hint);
  }

  @Test
  public void keepsInvisibleNodesOnlyWhenTheyAreUnderTheKeyboard() {
    AccessibilityNodeInfo pager = node(root, 0, 0, 500, 2000);
    node(pager, 0, 1600, 500, 1700).setVisibleToUser(false);
    // The next page, one that is clipped to nothing, and a faded view that the keyboard half
    // covers.
    node(pager, 500, 1600, 1000, 1700).setVisibleToUser(false);
    node(pager, 500, 1600, 400, 1700).setVisibleToUser(false);
    node(pager, 0, 1400, 500, 1700).setVisibleToUser(false);
    AccessibilityWindowInfo app = AccessibilityWindowInfo.obtain();
    app.setType(AccessibilityWindowInfo.TYPE_APPLICATION);
    shadowOf(app).setRoot(root);
    AccessibilityWindowInfo keys = AccessibilityWindowInfo.obtain();
    keys.setType(AccessibilityWindowInfo.TYPE_INPUT_METHOD);
    keys.setRegionInScreen(new Region(0, 1500, 1000, 2000));
    Node typing = new TreeWalk(true).windows(List.of(keys, app), display()).get(1).root;
    assertEquals(
        List.of(0), typing.children.get(0).children.stream().map(child -> child.index).toList());
    Node plain = new TreeWalk(true).windows(List.of(app), display()).get(0).root;
    assertEquals(List.of(), plain.children.get(0).children);
  }

  @Test
  public void skipsInvisibleNodesButCountsThemAndClipsBounds() {
    node(root, 0, 0, 10, 10).setVisibleToUser(false);
    node(root, -5, 1900, 50, 2100);
    node(root, 1200, 0, 1300, 10);
    List<Node> children = walk().children;
    assertEquals(List.of(1, 2), children.stream().map(child -> child.index).toList());
    assertArrayEquals(new int[] {0, 1900, 50, 2000}, children.get(0).bounds);
    assertArrayEquals(new int[4], children.get(1).bounds);
  }

  @Test
  public void leavesACycleAndRefusesAnEndlessTree() {
    AccessibilityNodeInfo deepest = node(root, 0, 0, 1, 1);
    shadowOf(deepest).addChild(root);
    assertEquals(List.of(), walk().children.get(0).children);
    for (int i = 0; i < 600; i++) deepest = node(deepest, 0, 0, 1, 1);
    assertEquals("TOO_LARGE", assertThrows(Failure.class, this::walk).code);
  }

  @Test
  public void aWindowHasItsKindAndTouchableRegion() {
    Region region = new Region(0, 1500, 1000, 2000);
    region.union(new Rect(0, 1400, 100, 1500));
    AccessibilityWindowInfo info = AccessibilityWindowInfo.obtain();
    info.setType(AccessibilityWindowInfo.TYPE_INPUT_METHOD);
    info.setLayer(4);
    info.setRegionInScreen(region);
    root.setPackageName("keys");
    shadowOf(info).setRoot(root);
    Screen.Window window = new TreeWalk(true).windows(List.of(info), display()).get(0);
    assertEquals(
        List.of("keyboard", "", 4, 2),
        List.of(window.kind, window.app, window.layer, window.display));
    assertArrayEquals(
        new int[][] {{0, 1400, 100, 1500}, {0, 1500, 1000, 2000}}, window.region.toArray());
    assertNull(window.root);
  }

  @Test
  public void walksAFloatingSystemWindowButNoBar() {
    AccessibilityWindowInfo info = AccessibilityWindowInfo.obtain();
    info.setType(AccessibilityWindowInfo.TYPE_SYSTEM);
    root.setPackageName("system");
    shadowOf(info).setRoot(root);
    shadowOf(info).setBoundsInScreen(new Rect(0, 0, 1000, 80));
    assertNull(new TreeWalk(true).windows(List.of(info), display()).get(0).root);
    shadowOf(info).setBoundsInScreen(new Rect(0, 100, 1000, 180));
    assertEquals("system", new TreeWalk(true).windows(List.of(info), display()).get(0).root.app);
  }

  @Test
  public void aWalkEndsAtAnAppThatDoesNotAnswerAndAtItsDeadline() {
    AccessibilityWindowInfo frozen = AccessibilityWindowInfo.obtain();
    frozen.setType(AccessibilityWindowInfo.TYPE_APPLICATION);
    AtomicLong clock = new AtomicLong();
    TreeWalk stuck = new TreeWalk(true, () -> clock.addAndGet(5000));
    assertEquals(
        "an app on the screen does not answer",
        assertThrows(Failure.class, () -> stuck.windows(List.of(frozen), display())).getMessage());
    for (int i = 0; i < 100; i++) node(root, 0, 0, 1, 1);
    TreeWalk slow = new TreeWalk(true, () -> clock.addAndGet(100));
    assertEquals(
        "the screen was not read in 8000 ms",
        assertThrows(Failure.class, () -> slow.window(root, display())).getMessage());
  }

  @Test
  public void theFocusedFieldIsFoundUnderItsHost() {
    root.setFocused(true);
    node(root, 0, 0, 10, 10).setEditable(true);
    assertNull(AndroidField.within(root));
    AccessibilityNodeInfo field = node(node(root, 0, 10, 10, 20), 0, 10, 10, 20);
    field.setEditable(true);
    field.setFocused(true);
    field.setVisibleToUser(false);
    assertEquals(field, AndroidField.within(root));
  }

  @Test
  public void aFieldsTextIsNeverItsHintOrItsDots() {
    AndroidField field = new AndroidField(root);
    root.setText("Name");
    assertEquals("Name", field.text());
    root.setHintText("Name");
    assertNull(field.text());
    root.setShowingHintText(true);
    assertEquals("", field.text());
    root.setPassword(true);
    assertNull(field.text());
  }

  private Node walk() {
    return new TreeWalk(true).window(root, display()).root;
  }

  private static Screen.Display display() {
    Screen.Display display = new Screen.Display();
    display.id = 2;
    display.width = 1000;
    display.height = 2000;
    return display;
  }

  private static AccessibilityNodeInfo node(
      AccessibilityNodeInfo parent, int left, int top, int right, int bottom) {
    AccessibilityNodeInfo node =
        AccessibilityNodeInfo.obtain(new View(RuntimeEnvironment.getApplication()));
    node.setVisibleToUser(true);
    node.setBoundsInScreen(new Rect(left, top, right, bottom));
    if (parent != null) shadowOf(parent).addChild(node);
    return node;
  }
}
