package dev.thumbwright.agent.android;

import android.content.ClipData;
import dev.thumbwright.agent.Failure;
import dev.thumbwright.agent.Platform;

/** The clipboard, used as the shell's package, which may read it from the background. */
final class AndroidClipboard implements Platform.Clipboard {
  private static final String PACKAGE = "com.android.shell";

  @Override
  public void check() {
    call(Hidden.HAS_CLIP, null);
  }

  @Override
  public String text() {
    ClipData clip = (ClipData) call(Hidden.GET_CLIP, null);
    return clip == null || clip.getItemCount() == 0
        ? ""
        : TreeWalk.text(clip.getItemAt(0).getText());
  }

  @Override
  public void setText(String text) {
    call(Hidden.SET_CLIP, ClipData.newPlainText(null, text));
  }

  @Override
  public Runnable save() {
    final ClipData saved = (ClipData) call(Hidden.GET_CLIP, null);
    return new Runnable() {
      @Override
      public void run() {
        try {
          call(saved == null ? Hidden.CLEAR_CLIP : Hidden.SET_CLIP, saved);
        } catch (SecurityException e) {
          // The shell may not hand on another app's content, and what it typed must not stay.
          call(Hidden.CLEAR_CLIP, null);
        }
      }
    };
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

  private static Object call(Hidden method, ClipData clip) {
    Object service = Hidden.AS_CLIPBOARD.call(null, Hidden.SERVICE.call(null, "clipboard"));
    if (service == null) throw new Failure("UNSUPPORTED", "this device has no clipboard");
    int user = (Integer) Hidden.CURRENT_USER.call(null);
    return method.call(service, arguments(method.parameterTypes(), clip, user));
  }
}
