package dev.thumbwright.device.shell;

import android.app.Activity;
import android.content.res.Configuration;
import android.content.res.Resources;
import android.graphics.Rect;
import android.view.MotionEvent;
import android.view.View;
import android.view.ViewGroup;
import android.widget.AbsListView;
import android.widget.AdapterView;
import android.widget.Checkable;
import android.widget.DatePicker;
import android.widget.NumberPicker;
import android.widget.ProgressBar;
import android.widget.RatingBar;
import android.widget.TextView;
import android.widget.TimePicker;
import dev.thumbwright.device.system.ActivityRecord;
import dev.thumbwright.device.system.MainThread;
import dev.thumbwright.device.system.Services;
import dev.thumbwright.device.system.Window;
import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.json.JSONObject;
import org.robolectric.util.ReflectionHelpers;

/**
 * Reports the real View objects as JSON, for tests to judge by. It uses nothing of accessibility,
 * which is what the product reads. ../probe.ts describes the fields.
 */
final class Probe {
  private static final int KEPT_TOUCHES = 50;
  private static final List<Map<String, Object>> TOUCHES = new ArrayList<>();

  private Probe() {}

  static void watchTouches() {
    Services.input.afterDown = Probe::record;
  }

  static void run(List<String> args, Output output) {
    output.out.print(MainThread.call(() -> new JSONObject(state()).toString()));
  }

  private static Map<String, Object> state() {
    ActivityRecord top = Services.activities.top();
    List<Window> windows =
        Services.windows.visible().stream().filter(each -> each.root.getView() != null).toList();
    return Map.of(
        "app",
        top.info.packageName,
        "activity",
        top.info.name,
        "activityKey",
        top.hashCode(),
        "conditions",
        conditions(top.activity()),
        "picture",
        Picture.checksum(),
        "toasts",
        Services.toasts.shown,
        "touches",
        TOUCHES,
        "windows",
        windows.stream().map(Probe::window).toList());
  }

  private static Map<String, Object> conditions(Activity activity) {
    View decor = activity == null ? null : activity.getWindow().peekDecorView();
    if (decor == null) return Map.of();
    Configuration configuration = activity.getResources().getConfiguration();
    return Map.of(
        "dark",
        configuration.isNightModeActive(),
        "fontScale",
        configuration.fontScale,
        "density",
        activity.getResources().getDisplayMetrics().densityDpi,
        "language",
        configuration.getLocales().get(0).toLanguageTag(),
        "rtl",
        decor.getLayoutDirection() == View.LAYOUT_DIRECTION_RTL,
        "restored",
        ReflectionHelpers.getField(activity, "mRestoredFromBundle"));
  }

  private static Map<String, Object> window(Window window) {
    return Map.of(
        "title", window.attributes.getTitle().toString(),
        "type", window.attributes.type,
        "focused", window == Services.windows.focused(),
        "bounds", edges(window.frame),
        "root", view(window.root.getView(), window));
  }

  private static Map<String, Object> view(View view, Window window) {
    Rect bounds = new Rect();
    boolean isInSight = view.getGlobalVisibleRect(bounds);
    bounds.offset(window.frame.left, window.frame.top);
    Map<String, Object> fields = new LinkedHashMap<>();
    fields.put("key", System.identityHashCode(view));
    fields.put("className", view.getClass().getName());
    fields.put("id", idOf(view));
    if (view instanceof TextView text) fields.put("text", text.getText().toString());
    if (view.getContentDescription() != null)
      fields.put("description", view.getContentDescription().toString());
    if (checkedOf(view) != null) fields.put("checked", checkedOf(view));
    if (valueOf(view) != null) fields.put("value", valueOf(view));
    fields.put("selected", view.isSelected() || view.isActivated());
    fields.put("enabled", view.isEnabled());
    fields.put("focused", view.isFocused());
    fields.put("clickable", view.isClickable() || view.isLongClickable());
    fields.put(
        "isList",
        view instanceof AdapterView || view.getClass().getName().endsWith("RecyclerView"));
    fields.put("shown", isInSight && view.isShown());
    fields.put("alpha", view.getAlpha());
    fields.put("scrollX", view.getScrollX());
    fields.put("scrollY", view.getScrollY());
    fields.put("bounds", edges(bounds));
    List<Object> children = new ArrayList<>();
    if (view instanceof ViewGroup group) {
      for (int i = 0; i < group.getChildCount(); i++)
        children.add(view(group.getChildAt(i), window));
    }
    fields.put("children", children);
    return fields;
  }

  /** An app's own view may have the method without being Checkable. */
  private static Object checkedOf(View view) {
    if (view instanceof Checkable box) return box.isChecked();
    if (view.getClass().getName().startsWith("android")) return null;
    try {
      Method isChecked = view.getClass().getMethod("isChecked");
      isChecked.setAccessible(true);
      return isChecked.invoke(view);
    } catch (ReflectiveOperationException e) {
      return null;
    }
  }

  private static Object valueOf(View view) {
    if (view instanceof RatingBar bar) return bar.getRating();
    if (view instanceof ProgressBar bar) return bar.getProgress();
    if (view instanceof NumberPicker picker) return picker.getValue();
    if (view instanceof AdapterView<?> list) return list.getSelectedItemPosition();
    if (view instanceof TimePicker time)
      return String.format(Locale.ROOT, "%02d:%02d", time.getHour(), time.getMinute());
    if (view instanceof DatePicker date) {
      return String.format(
          Locale.ROOT, "%d-%02d-%02d", date.getYear(), date.getMonth() + 1, date.getDayOfMonth());
    }
    return null;
  }

  static String idOf(View view) {
    try {
      return view.getId() >>> 24 == 0 || view.getId() == View.NO_ID
          ? ""
          : view.getResources().getResourceName(view.getId());
    } catch (Resources.NotFoundException e) {
      return "";
    }
  }

  /** Each ViewGroup remembers the child that took the touch. A list remembers the row itself. */
  private static void record(Window window, MotionEvent down) {
    List<Integer> path = new ArrayList<>();
    for (View view = window.root.getView(); view != null; view = childThatTook(view)) {
      path.add(System.identityHashCode(view));
    }
    TOUCHES.add(
        Map.of("time", down.getEventTime(), "x", down.getX(), "y", down.getY(), "path", path));
    if (TOUCHES.size() > KEPT_TOUCHES) TOUCHES.remove(0);
  }

  private static View childThatTook(View view) {
    if (!(view instanceof ViewGroup group)) return null;
    Object target = ReflectionHelpers.getField(group, "mFirstTouchTarget");
    if (target != null) return ReflectionHelpers.getField(target, "child");
    if (!(group instanceof AbsListView list)) return null;
    int position = ReflectionHelpers.getField(list, "mMotionPosition");
    return list.getChildAt(position - list.getFirstVisiblePosition());
  }

  private static Map<String, Integer> edges(Rect rect) {
    return Map.of("left", rect.left, "top", rect.top, "right", rect.right, "bottom", rect.bottom);
  }
}
