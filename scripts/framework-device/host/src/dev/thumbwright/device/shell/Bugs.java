package dev.thumbwright.device.shell;

import android.text.InputFilter;
import android.view.View;
import android.view.ViewGroup;
import android.widget.Checkable;
import android.widget.TextView;
import dev.thumbwright.device.system.Services;
import dev.thumbwright.device.system.Window;
import java.util.List;
import java.util.function.Consumer;

/**
 * Plants a bug in the apps, to show that a test can fail. It changes the app's own View objects
 * before each frame, and nothing of input or accessibility. ../bug.ts describes the kinds.
 */
final class Bugs {
  /** Compose has no View objects to change, so the gallery's code reads this property. */
  private static final String GALLERY_PROPERTY = "gallery.bug";

  private record Bug(String name, Consumer<View> damage) {}

  private static volatile Bug planted;

  private Bugs() {}

  static void watchWindows() {
    Services.windows.afterAdd = Bugs::watch;
  }

  /** Takes a kind, a view's id or text, and the kind's value. No words remove the bug. */
  static void run(List<String> args, Output output) {
    planted = null;
    System.clearProperty(GALLERY_PROPERTY);
    if (args.isEmpty()) return;
    if (args.get(0).equals("gallery")) System.setProperty(GALLERY_PROPERTY, args.get(1));
    else planted = new Bug(args.get(1), damage(args.get(0), args.get(args.size() - 1)));
  }

  private static Consumer<View> damage(String kind, String value) {
    return switch (kind) {
      case "no-listener" -> view -> view.setOnClickListener(null);
      case "crashes" -> view -> view.setOnClickListener(Bugs::crash);
      case "hidden" -> view -> view.setVisibility(View.GONE);
      case "disabled" -> view -> view.setEnabled(false);
      case "stays-off" -> view -> ((Checkable) view).setChecked(false);
      case "wrong-text" -> view -> ((TextView) view).setText(value);
      case "drops" -> view -> ((TextView) view).setFilters(new InputFilter[] {without(value)});
      default -> throw new IllegalArgumentException("no bug is named " + kind);
    };
  }

  private static void crash(View view) {
    throw new IllegalStateException("A planted bug");
  }

  private static InputFilter without(String dropped) {
    return (typed, start, end, field, from, to) ->
        typed.subSequence(start, end).toString().replace(dropped, "");
  }

  private static void watch(Window window) {
    View root = window.root.getView();
    root.getViewTreeObserver()
        .addOnPreDrawListener(
            () -> {
              Bug bug = planted;
              if (bug != null) apply(bug, root);
              return true;
            });
  }

  private static void apply(Bug bug, View view) {
    boolean hasText = view instanceof TextView text && bug.name.contentEquals(text.getText());
    if (hasText || Probe.idOf(view).endsWith("/" + bug.name)) bug.damage.accept(view);
    if (view instanceof ViewGroup group) {
      for (int i = 0; i < group.getChildCount(); i++) apply(bug, group.getChildAt(i));
    }
  }
}
