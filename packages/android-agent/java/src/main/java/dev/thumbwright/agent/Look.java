package dev.thumbwright.agent;

import java.math.BigInteger;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.Arrays;
import java.util.List;
import org.json.JSONException;

/** The displays and their windows at one moment, and the body of a reply that holds them. */
final class Look {
  private static final int DIGEST_BYTES = 16;

  final long startedAt = Events.now();
  final List<Screen.Display> displays;
  final List<Screen.Window> windows;
  final byte[] body;
  final String digest;
  final long tookMs;

  /** The app was busy, and the walk had to wait for it. */
  boolean heldUp;

  /** The waits before it ended as asked, and not for lack of time. */
  boolean settled;

  /** It began before the app had had its time to react. */
  boolean early;

  /** How many events had come when it began. */
  long eventCount;

  /** The watched display just before the walk, or null. */
  Picture picture;

  /** The display showed that picture after the walk too, so the tree describes it. */
  boolean matchesPicture;

  Look(Platform platform, AutomationSlot slot, boolean withTrees, Runnable betweenQueries)
      throws NoSuchAlgorithmException {
    displays = platform.displays();
    windows = slot.windows(displays, withTrees, betweenQueries);
    for (Screen.Window window : windows) {
      // A missing tree must not pass for an empty screen.
      if (withTrees && window.focused && window.root == null) {
        throw new Failure("DUMP_FAILED", "the focused window gave no tree");
      }
    }
    body = new TreeWriter().write(windows);
    byte[] hash = Arrays.copyOf(MessageDigest.getInstance("SHA-256").digest(body), DIGEST_BYTES);
    digest = new BigInteger(1, hash).toString(16);
    tookMs = Events.now() - startedAt;
  }

  /** Whether the displays and windows are the same, whatever their trees hold. */
  boolean hasWindowsOf(Look other) throws JSONException {
    return outline().equals(other.outline());
  }

  private String outline() throws JSONException {
    StringBuilder text = new StringBuilder(Replies.displays(displays).toString());
    for (Screen.Window window : windows) {
      Object[] parts = {window.id, window.layer, window.focused, window.app, window.bounds};
      text.append(Arrays.deepToString(parts));
    }
    return text.toString();
  }
}
