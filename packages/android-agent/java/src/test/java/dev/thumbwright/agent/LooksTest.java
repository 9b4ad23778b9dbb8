package dev.thumbwright.agent;

import static dev.thumbwright.agent.InputTest.job;
import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertNull;
import static org.junit.Assert.assertSame;
import static org.junit.Assert.assertTrue;

import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import org.junit.After;
import org.junit.Before;
import org.junit.Test;

/** When an earlier look may serve again, and when the picture counts as still around one. */
public class LooksTest {
  private final ScheduledExecutorService timer = Executors.newScheduledThreadPool(1);
  private final FakePlatform platform = new FakePlatform();
  private final Events events = new Events();
  private final AutomationSlot slot = new AutomationSlot(platform, events, timer);
  private final Looks looks =
      new Looks(platform, slot, events, new FullPictures(platform, Runnable::run));

  @Before
  public void connectAndMakeTheMirror() throws Exception {
    slot.setIdleMs(60_000);
    slot.listen();
    assertNull(unchanged(read()));
  }

  @After
  public void stopTimer() {
    timer.shutdownNow();
  }

  @Test
  public void aLookServesUntilAnEventOrANewConnection() throws Exception {
    Look look = read();
    assertSame(look, unchanged(look));
    events.onEvent();
    assertNull(unchanged(look));
    look = read();
    slot.release();
    assertNull(unchanged(look));
  }

  @Test
  public void onlyACursorInTheFocusedFieldMayBeDrawnMeanwhile() throws Exception {
    Look look = read();
    paint(4, 60, 100);
    assertSame(look, unchanged(look));
    paint(40, 60, 100);
    assertNull(unchanged(look));
    paint(1, 101, 100);
    assertNull(unchanged(look));
  }

  @Test
  public void aPictureThatChangedDuringTheWalkOrIsBlackProvesNothing() throws Exception {
    platform.app.beforeWalk = () -> paint(500, 500, 100);
    Look look = read();
    paint(0, 0, 0);
    assertNull(unchanged(look));
    paint(1080, 2400, 0);
    platform.app.beforeWalk = () -> {};
    assertNull(unchanged(read()));
  }

  @Test
  public void aPictureIsStillOnlyOnceSomethingNewIsDrawn() throws Exception {
    Look earlier = read();
    assertEquals(0, stillMs(earlier, () -> {}));
    paint(500, 500, 100);
    assertTrue(stillMs(earlier, () -> {}) >= 20);
    assertEquals(0, stillMs(earlier, events::onEvent));
    assertEquals(0, stillMs(earlier, () -> paint(500, 500, 120)));
  }

  private long stillMs(Look earlier, Runnable meanwhile) throws Exception {
    Look look = looks.take(job("{watchPicture:0}"));
    Thread.sleep(21);
    meanwhile.run();
    return looks.finish(job("{watchPicture:0}"), look, earlier);
  }

  private void paint(int width, int height, int grey) {
    platform.patch = new int[] {0, 0, width, height};
    platform.shade = capture -> grey;
  }

  private Look read() throws Exception {
    Look look = looks.take(job("{watchPicture:0}"));
    look.settled = true;
    looks.finish(job("{watchPicture:0}"), look, null);
    return look;
  }

  private Look unchanged(Look look) throws Exception {
    return looks.unchanged(job("{watchPicture:0, digest:'" + look.digest + "'}"));
  }
}
