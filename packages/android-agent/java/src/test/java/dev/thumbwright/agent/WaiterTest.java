package dev.thumbwright.agent;

import static dev.thumbwright.agent.InputTest.job;
import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertFalse;
import static org.junit.Assert.assertNotEquals;
import static org.junit.Assert.assertTrue;

import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.LockSupport;
import java.util.function.IntConsumer;
import org.json.JSONObject;
import org.junit.After;
import org.junit.Before;
import org.junit.Test;

/** The fake app acts at a given walk and not at a given time, and sends no event. */
public class WaiterTest {
  private final ScheduledExecutorService timer = Executors.newScheduledThreadPool(1);
  private final FakePlatform platform = new FakePlatform();
  private final Events events = new Events();
  private final AutomationSlot slot = new AutomationSlot(platform, events, timer);
  private final Looks looks =
      new Looks(platform, slot, events, new FullPictures(platform, Runnable::run));
  private final Waiter waiter =
      new Waiter(platform, looks, events, new Pictures(platform, events, timer));
  private final AtomicInteger walks = new AtomicInteger();
  private String known;

  @Before
  public void readTheScreen() throws Exception {
    slot.setIdleMs(60_000);
    for (int i = 0; i < 3; i++) known = looks.take(job("{}")).digest;
  }

  @After
  public void stopTimer() {
    timer.shutdownNow();
  }

  @Test
  public void aSilentChangeEndsTheWaitAndAnEventDoesNot() throws Exception {
    onWalk(
        walk -> {
          if (walk == 1) events.onEvent();
          if (walk == 3) platform.app.setText("new");
        });
    Look look = settle("reactionMs:60000");
    assertNotEquals(known, look.digest);
    assertTrue(look.settled && look.early);
  }

  @Test
  public void anUnchangedScreenIsReadOnceTheTimeIsUp() throws Exception {
    long start = Events.now();
    Look look = settle("reactionMs:200");
    assertEquals(known, look.digest);
    assertFalse(look.early);
    assertTrue(look.startedAt - start >= 200);
  }

  @Test
  public void whatABusyAppMadeIsWaitedFor() throws Exception {
    onWalk(
        walk -> {
          if (walk == 1) beBusy();
          else platform.app.setText("dialog");
        });
    assertNotEquals(known, settle("reactionMs:1").digest);
  }

  @Test
  public void aPictureThatABusyAppHeldStillIsWatchedAgain() throws Exception {
    onWalk(
        walk -> {
          if (walk == 1) beBusy();
          else platform.app.setText("faded in");
        });
    assertNotEquals(known, settle("reactionMs:0, still:{display:0, ms:30, maxMs:60000}").digest);
  }

  @Test
  public void aWalkThatNoEventFollowsServesForTheEndOfTheQuiet() throws Exception {
    platform.app.setText("new");
    onWalk(walk -> {});
    long start = Events.now();
    assertNotEquals(known, settle("reactionMs:0, leastMs:300, overlap:true").digest);
    assertTrue(Events.now() - start >= 300);
    assertEquals(1, walks.get());
  }

  @Test
  public void anEventAfterAnEarlyWalkMakesItWalkAgain() throws Exception {
    platform.app.setText("half");
    AtomicInteger listings = new AtomicInteger();
    platform.app.beforeListing =
        () -> {
          if (listings.incrementAndGet() > 1) return;
          platform.app.setText("whole");
          events.onEvent();
        };
    Look look = settle("reactionMs:0, leastMs:1000, overlap:true");
    assertTrue(new String(look.body).contains("whole"));
  }

  @Test
  public void anAppThatGetsBusyAfterAnEarlyWalkIsWaitedFor() throws Exception {
    platform.app.setText("pressed");
    platform.app.beforeListing = WaiterTest::beBusy;
    onWalk(
        walk -> {
          if (walk == 3) platform.app.setText("dialog");
        });
    Look look = settle("reactionMs:0, leastMs:1000, overlap:true");
    assertTrue(new String(look.body).contains("dialog"));
  }

  @Test
  public void anAppThatKeepsSendingEventsIsSoonLeftAlone() throws Exception {
    onWalk(walk -> events.onEvent());
    settle("reactionMs:0, leastMs:1000, overlap:true");
    assertTrue(walks.get() <= 5);
  }

  private void onWalk(IntConsumer act) {
    platform.app.beforeWalk = () -> act.accept(walks.incrementAndGet());
  }

  private static void beBusy() {
    long end = Events.now() + 600;
    while (Events.now() < end) LockSupport.parkNanos(TimeUnit.MILLISECONDS.toNanos(10));
  }

  private Look settle(String fields) throws Exception {
    JSONObject settle = new JSONObject("{quietMs:10, maxMs:60000, " + fields + "}");
    return waiter.settle(job("{digest:'" + known + "'}"), null, settle);
  }
}
