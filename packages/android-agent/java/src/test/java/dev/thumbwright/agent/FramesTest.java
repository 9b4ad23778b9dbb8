package dev.thumbwright.agent;

import static dev.thumbwright.agent.InputTest.job;
import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertTrue;

import java.util.List;
import org.json.JSONArray;
import org.junit.Test;

/** The fake picture changes with each capture and not with time. */
public class FramesTest {
  private final FakePlatform platform = new FakePlatform();
  private final Frames frames = new Frames(platform, new FullPictures(platform, Runnable::run));

  @Test
  public void aTransitionIsWaitedOutAndNoneOfItIsSent() throws Exception {
    move(600, 5);
    assertEquals(1, awaitRest("smallAfterMs:0, maxMs:60000, moving:[]").length());
    assertEquals(7, platform.captures.get());
  }

  @Test
  public void smallMotionIsWaitedForUnlessItsPlaceIsKnown() throws Exception {
    move(100, 5);
    awaitRest("smallAfterMs:60000, maxMs:60000, moving:[]");
    assertEquals(7, platform.captures.getAndSet(0));
    awaitRest("smallAfterMs:60000, maxMs:60000, moving:[[0,0,100,100]]");
    assertEquals(2, platform.captures.getAndSet(0));
    awaitRest("smallAfterMs:0, maxMs:60000, moving:[]");
    assertEquals(2, platform.captures.get());
  }

  @Test
  public void endlessMotionEndsAtTheDeadline() throws Exception {
    move(600, Integer.MAX_VALUE);
    long start = Events.now();
    awaitRest("smallAfterMs:0, maxMs:300, moving:[[0,0,600,600]]");
    assertTrue(Events.now() - start >= 300);
  }

  @Test
  public void scatteredChangesBecomeAFewPatchesThatHoldThemAll() {
    Picture picture = new Picture(platform, platform.displays().get(0), null);
    long[] earlier = picture.digests().clone();
    for (int row = 0; row < 75; row += 3) earlier[row * picture.columns + row % 2 * 8]++;
    List<int[]> patches = Patches.since(earlier, picture);
    assertTrue(patches.size() <= 12);
    for (int row = 0; row < 75; row += 3) {
      int x = row % 2 * 8 * Picture.TILE;
      int y = row * Picture.TILE;
      assertTrue(
          patches.stream()
              .anyMatch(p -> p[0] <= x && p[1] <= y && p[2] >= x + 48 && p[3] >= y + 48));
    }
  }

  private void move(int side, int movingCaptures) {
    platform.patch = new int[] {0, 0, side, side};
    platform.shade = capture -> 50 + Math.min(capture, movingCaptures) % 2 * 100;
  }

  private JSONArray awaitRest(String fields) throws Exception {
    String rest =
        "afterMs:0, gapMs:1, share:0, shareElsewhere:0, smallShare:0.03, ignore:[], " + fields;
    return frames
        .patches(job("{display:0, quality:90, rest:{" + rest + "}}"))
        .getJSONArray("patches");
  }
}
