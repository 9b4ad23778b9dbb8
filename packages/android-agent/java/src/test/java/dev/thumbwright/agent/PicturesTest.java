package dev.thumbwright.agent;

import static dev.thumbwright.agent.InputTest.job;
import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertFalse;
import static org.junit.Assert.assertNull;
import static org.junit.Assert.assertTrue;

import java.util.List;
import org.junit.Test;

/**
 * The fake picture changes with each capture and not with time, so a slow machine sees the same.
 */
public class PicturesTest {
  private static final int[] LARGE = {0, 0, 1080, 1200};
  private static final int[] SMALL = {0, 0, 120, 120};
  private static final int[] WHOLE = {0, 0, 1080, 2400};

  private final FakePlatform platform = new FakePlatform();
  private final Events events = new Events();
  private final Pictures pictures = new Pictures(platform, events, Runnable::run);
  private final Screen.Display display = platform.displays().get(0);

  @Test
  public void aFadeIsWaitedOutHoweverLongItIs() throws Exception {
    paint(LARGE, 30);
    assertTrue(awaitStill(List.of(), 100, 60_000));
    assertTrue(platform.captures.get() > 30);
  }

  @Test
  public void largeEndlessMotionIsNeverStill() throws Exception {
    paint(LARGE, Integer.MAX_VALUE);
    assertFalse(awaitStill(List.of(), 50, 400));
  }

  @Test
  public void smallEndlessMotionHoldsItNoLongerThanATransition() throws Exception {
    paint(SMALL, Integer.MAX_VALUE);
    assertTrue(awaitStill(List.of(), 50, 60_000));
  }

  @Test
  public void aSpinnerOfAnySizeIsNoMotion() throws Exception {
    paint(LARGE, Integer.MAX_VALUE);
    assertTrue(awaitStill(showing("android.widget.ProgressBar", 0), 50, 60_000));
  }

  @Test
  public void aBlackPictureShowsNoRest() throws Exception {
    platform.patch = WHOLE;
    platform.shade = capture -> 0;
    long start = Events.now();
    assertTrue(awaitStill(List.of(), 50, 60_000));
    assertTrue(Events.now() - start >= 150);
    pictures.keep(display);
    assertNull(pictures.compare(job("{}"), List.of(), () -> false));
  }

  @Test
  public void aRedrawnViewIsAChangeAndARippleIsNone() throws Exception {
    platform.patch = LARGE;
    platform.shade = capture -> capture == 0 || capture > 2 ? 200 : 50 * capture;
    pictures.keep(display);
    assertEquals(Pictures.SAME, pictures.compare(job("{}"), List.of(), () -> false));
    platform.shade = capture -> 100;
    assertEquals(Pictures.CHANGED, pictures.compare(job("{}"), List.of(), () -> false));
    List<Screen.Window> typing = showing("android.widget.EditText", Screen.Node.FOCUSED);
    assertEquals(Pictures.SAME, pictures.compare(job("{}"), typing, () -> false));
    events.onToast("Saved", "app");
    assertNull(pictures.compare(job("{}"), List.of(), () -> false));
  }

  @Test
  public void aDifferenceThatMayNotBeTheInputsIsUnclear() throws Exception {
    platform.patch = LARGE;
    pictures.keep(display);
    paint(LARGE, Integer.MAX_VALUE);
    assertEquals(Pictures.UNCLEAR, pictures.compare(job("{}"), List.of(), () -> false));
    assertEquals(Pictures.INTERRUPTED, pictures.compare(job("{}"), List.of(), () -> true));
    // The ripple of the last input may be in the picture that is kept now.
    pictures.afterInput();
    pictures.keep(display);
    platform.shade = capture -> 255;
    assertEquals(Pictures.UNCLEAR, pictures.compare(job("{}"), List.of(), () -> false));
  }

  @Test
  public void aDisplayThatGivesNoPictureIsNotAskedAtEveryRead() throws Exception {
    platform.shade =
        capture -> {
          throw new Failure("CAPTURE_FAILED", "display 0 gave no picture");
        };
    pictures.keep(display);
    pictures.keep(display);
    assertTrue(awaitStill(List.of(), 10, 60_000));
    assertEquals(1, platform.captures.get());
  }

  private void paint(int[] patch, int movingCaptures) {
    platform.patch = patch;
    platform.shade = capture -> 50 + Math.min(capture, movingCaptures) % 2 * 100;
  }

  private boolean awaitStill(List<Screen.Window> windows, long ms, long maxMs) throws Exception {
    return pictures.awaitStill(job("{}"), display, windows, ms, Events.now() + maxMs);
  }

  private static List<Screen.Window> showing(String className, int flags) {
    Screen.Window window = new Screen.Window();
    window.root = new Screen.Node();
    window.root.className = className;
    window.root.flags = flags;
    window.root.bounds = LARGE;
    return List.of(window);
  }
}
