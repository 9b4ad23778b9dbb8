package dev.thumbwright.agent.android;

import android.content.ClipData;
import android.net.Uri;
import android.os.PersistableBundle;
import dev.thumbwright.agent.Failure;
import dev.thumbwright.agent.Platform;
import java.util.function.BooleanSupplier;

/** The clipboard, used as the shell's package, which may read it from the background. */
final class AndroidClipboard implements Platform.Clipboard {
  private static final String PACKAGE = "com.android.shell";

  /** From Android 13, SystemUI shows each new clip for 6 s, unless one from the shell has this. */
  private static final String NO_PREVIEW = "com.android.systemui.SUPPRESS_CLIPBOARD_OVERLAY";

  /** Keyboards keep such a clip out of their suggestions and history. */
  private static final String SENSITIVE = "android.content.extra.IS_SENSITIVE";

  private final BooleanSupplier locked;
  private final Service service;

  /** Calls one method of the system's clipboard. The clip is null unless the method takes one. */
  interface Service {
    Object call(Hidden method, ClipData clip);
  }

  AndroidClipboard(BooleanSupplier locked) {
    this(locked, AndroidClipboard::callSystem);
  }

  AndroidClipboard(BooleanSupplier locked, Service service) {
    this.locked = locked;
    this.service = service;
  }

  @Override
  public void check() {
    service.call(Hidden.HAS_CLIP, null);
  }

  @Override
  public String text() {
    ClipData clip = read("");
    return clip == null || clip.getItemCount() == 0
        ? ""
        : TreeWalk.text(clip.getItemAt(0).getText());
  }

  @Override
  public void setText(String text) {
    service.call(Hidden.SET_CLIP, marked(ClipData.newPlainText(null, text), NO_PREVIEW));
  }

  @Override
  public Runnable borrow(String text) {
    ClipData saved = read("this text has to be pasted, and ");
    if (saved != null && holdsContent(saved)) {
      throw new Failure(
          "UNSUPPORTED",
          "this text has to be pasted, and the clipboard holds an image or file that could not be"
              + " put back; copy some text first");
    }
    service.call(Hidden.SET_CLIP, marked(ClipData.newPlainText(null, text), NO_PREVIEW, SENSITIVE));
    return () -> {
      try {
        if (saved == null) service.call(Hidden.CLEAR_CLIP, null);
        else service.call(Hidden.SET_CLIP, marked(saved, NO_PREVIEW));
      } catch (SecurityException e) {
        // What was typed must not stay, even if the old clip is refused.
        service.call(Hidden.CLEAR_CLIP, null);
      }
    };
  }

  /** Null when the clipboard is empty. The prefix starts the message of a failure. */
  private ClipData read(String prefix) {
    ClipData clip = (ClipData) service.call(Hidden.GET_CLIP, null);
    // While the device is locked, Android answers as if the clipboard were empty.
    if (clip == null && (locked.getAsBoolean() || (Boolean) service.call(Hidden.HAS_CLIP, null))) {
      throw new Failure(
          "UNSUPPORTED", prefix + "the clipboard cannot be read, as when the device is locked");
    }
    return clip;
  }

  /** Replacing a clip revokes the right to its content URIs, which setting it again would need. */
  private static boolean holdsContent(ClipData clip) {
    for (int i = 0; i < clip.getItemCount(); i++) {
      ClipData.Item item = clip.getItemAt(i);
      if (isContent(item.getUri())) return true;
      if (item.getIntent() != null && isContent(item.getIntent().getData())) return true;
    }
    return false;
  }

  private static boolean isContent(Uri uri) {
    return uri != null && "content".equals(uri.getScheme());
  }

  private static ClipData marked(ClipData clip, String... flags) {
    PersistableBundle old = clip.getDescription().getExtras();
    PersistableBundle extras = old == null ? new PersistableBundle() : new PersistableBundle(old);
    for (String flag : flags) extras.putBoolean(flag, true);
    clip.getDescription().setExtras(extras);
    return clip;
  }

  /** The first text is the package and the first number the user. The rest get their defaults. */
  static Object[] arguments(Class<?>[] types, ClipData clip, int user) {
    Object[] values = new Object[types.length];
    boolean hasPackage = false;
    boolean hasUser = false;
    for (int i = 0; i < types.length; i++) {
      if (types[i] == ClipData.class) {
        values[i] = clip;
      } else if (types[i] == String.class && !hasPackage) {
        values[i] = PACKAGE;
        hasPackage = true;
      } else if (types[i] == int.class) {
        values[i] = hasUser ? 0 : user;
        hasUser = true;
      } else if (types[i] == boolean.class) {
        values[i] = false;
      }
    }
    return values;
  }

  private static Object callSystem(Hidden method, ClipData clip) {
    Object service = Hidden.AS_CLIPBOARD.call(null, Hidden.SERVICE.call(null, "clipboard"));
    if (service == null) throw new Failure("UNSUPPORTED", "this device has no clipboard");
    int user = (Integer) Hidden.CURRENT_USER.call(null);
    return method.call(service, arguments(method.parameterTypes(), clip, user));
  }
}
