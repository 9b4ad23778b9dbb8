package dev.thumbwright.agent;

import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertFalse;
import static org.junit.Assert.assertThrows;
import static org.junit.Assert.assertTrue;

import java.io.ByteArrayOutputStream;
import java.io.InputStream;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import org.json.JSONObject;
import org.junit.After;
import org.junit.Test;

/** What the contract suite cannot see or set up from the host's side. */
public class InputTest {
  private static final String DOWN =
      "{op:touch, action:down, finger:0, display:0, point:{x:5, y:500}}";

  private final ScheduledExecutorService timer = Executors.newScheduledThreadPool(1);
  private final FakePlatform platform = new FakePlatform();
  private final Events events = new Events();
  private final InputPlayer player =
      new InputPlayer(
          platform,
          new AutomationSlot(platform, events, timer),
          new Pictures(platform, events, timer),
          timer);

  @After
  public void stopTimer() {
    timer.shutdownNow();
  }

  @Test
  public void clearsTheFingerOfAnInjectorThatDied() throws Exception {
    new Fingers(platform).touch(job(DOWN));
    player.play(job(DOWN));
    assertEquals(
        "[down, cancel, down]",
        platform.events().stream().map(event -> event.optString("action")).toList().toString());
  }

  @Test
  public void aRefusedTouchIsAnErrorAndLeavesNoFinger() throws Exception {
    Fingers other = new Fingers(platform);
    other.touch(job(DOWN));
    other.touch(job(DOWN.replace("finger:0", "finger:1")));
    assertEquals("COMMAND_FAILED", assertThrows(Failure.class, () -> player.play(job(DOWN))).code);
    Job up = job(DOWN.replace("down", "up"));
    assertEquals("FINGER_NOT_DOWN", assertThrows(Failure.class, () -> player.play(up)).code);
  }

  @Test
  public void textReplacesTheSelection() throws Exception {
    platform.app.setText("old");
    platform.app.key(new Key(true, FakeApp.KEY_A, 0x1000));
    player.play(job("{op:text, text:'é'}"));
    assertEquals("é", platform.app.text());
  }

  @Test
  public void aFieldThatReportsItsTextLateDoesNotGetTheOldOneBack() throws Exception {
    platform.app.setText("old");
    platform.app.text();
    platform.app.lateReads = 2;
    player.play(job("{op:erase}"));
    player.play(job("{op:text, text:'é\\nü'}"));
    platform.app.lateReads = 0;
    assertEquals("é\nü", platform.app.text());
  }

  @Test
  public void aPasswordIsPastedSoThatItsDotsAreNotWrittenBack() throws Exception {
    platform.app.setText("secret");
    platform.setText("mine");
    platform.switches.add("password");
    player.play(job("{op:text, text:'é'}"));
    platform.switches.clear();
    assertEquals("secreté", platform.app.text());
    assertEquals("mine", platform.text());
  }

  @Test
  public void eraseUsesKeysWithoutTheSlot() throws Exception {
    platform.app.setText("old");
    platform.switches.add("slotTaken");
    player.play(job("{op:erase}"));
    assertEquals("", platform.app.text());
  }

  @Test
  public void quietIsNotCalledBeforeItsTime() throws Exception {
    events.onConnect();
    long later = Events.now() + 60_000;
    assertTrue(events.awaitQuiet(job("{}"), 0, 0, later));
    // A cancel is noticed only while it waits.
    Job cancelled = job("{}");
    cancelled.cancel();
    assertThrows(Failure.class, () -> events.awaitQuiet(cancelled, 0, later, later));
    assertFalse(events.awaitQuiet(job("{}"), 60_000, 0, Events.now() + 1));
  }

  @Test
  public void keepsTheLatestToastsAndNoEmptyOne() throws Exception {
    for (int i = 1; i <= 40; i++) events.onToast("toast " + i, "app");
    events.onToast("", "app");
    JSONObject reply = new JSONObject();
    events.putToasts(reply, 0);
    JSONObject first = reply.getJSONArray("toasts").getJSONObject(0);
    assertEquals(
        "9 toast 9 40",
        first.get("sequence") + " " + first.get("text") + " " + reply.get("lastToast"));
  }

  static Job job(String fields) throws Exception {
    return new Job(
        new JSONObject(fields),
        new Wire(InputStream.nullInputStream(), new ByteArrayOutputStream()));
  }
}
