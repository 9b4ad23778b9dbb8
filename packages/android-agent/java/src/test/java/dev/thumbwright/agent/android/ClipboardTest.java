package dev.thumbwright.agent.android;

import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertThrows;

import android.content.ClipData;
import android.net.Uri;
import android.os.PersistableBundle;
import dev.thumbwright.agent.Failure;
import java.util.ArrayList;
import java.util.List;
import org.junit.Test;
import org.junit.runner.RunWith;
import org.robolectric.RobolectricTestRunner;

@RunWith(RobolectricTestRunner.class)
public class ClipboardTest {
  private final List<String> writes = new ArrayList<>();
  private ClipData held;
  private boolean locked;
  private final AndroidClipboard clipboard = new AndroidClipboard(() -> locked, this::serve);

  @Test
  public void neitherAPastedTextNorTheUsersOwnClipIsPreviewed() {
    held = ClipData.newPlainText(null, "mine");
    clipboard.borrow("secret").run();
    clipboard.setText("given");
    assertEquals(
        List.of("secret unseen sensitive", "mine unseen plain", "given unseen plain"), writes);
  }

  @Test
  public void anEmptyClipboardIsEmptyAgain() {
    clipboard.borrow("secret").run();
    assertEquals(List.of("secret unseen sensitive", "cleared"), writes);
  }

  @Test
  public void aClipThatCannotBeReadIsLeftAlone() {
    held = ClipData.newPlainText(null, "mine");
    locked = true;
    assertThrows(Failure.class, () -> clipboard.borrow("secret"));
    assertEquals(List.of(), writes);
  }

  @Test
  public void aLockedClipboardIsNotCalledEmpty() {
    assertEquals("", clipboard.text());
    held = ClipData.newPlainText(null, "mine");
    locked = true;
    assertThrows(Failure.class, clipboard::text);
  }

  @Test
  public void aCopiedImageIsLeftAlone() {
    held = ClipData.newRawUri(null, Uri.parse("content://photos/1"));
    assertThrows(Failure.class, () -> clipboard.borrow("secret"));
    assertEquals(List.of(), writes);
  }

  private Object serve(Hidden method, ClipData clip) {
    if (method == Hidden.GET_CLIP) return locked ? null : held;
    if (method == Hidden.HAS_CLIP) return !locked && held != null;
    held = clip;
    writes.add(clip == null ? "cleared" : describe(clip));
    return null;
  }

  private static String describe(ClipData clip) {
    PersistableBundle extras = clip.getDescription().getExtras();
    boolean unseen = extras.getBoolean("com.android.systemui.SUPPRESS_CLIPBOARD_OVERLAY");
    boolean sensitive = extras.getBoolean("android.content.extra.IS_SENSITIVE");
    return clip.getItemAt(0).getText()
        + (unseen ? " unseen" : " previewed")
        + (sensitive ? " sensitive" : " plain");
  }
}
