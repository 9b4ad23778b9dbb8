package dev.thumbwright.device.system;

import android.app.INotificationManager;
import android.app.ITransientNotificationCallback;
import android.os.IBinder;
import android.view.accessibility.AccessibilityEvent;
import android.widget.Toast;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;

/** A text toast is announced to accessibility and recorded. It is not drawn. */
public final class Toasts extends INotificationManager.Default {
  /** Every toast since an app was last stopped, oldest first. */
  public final List<String> shown = new CopyOnWriteArrayList<>();

  @Override
  public boolean enqueueTextToast(
      String app,
      IBinder token,
      CharSequence text,
      int duration,
      boolean isUiContext,
      int display,
      ITransientNotificationCallback callback) {
    shown.add(text.toString());
    AccessibilityEvent event =
        new AccessibilityEvent(AccessibilityEvent.TYPE_NOTIFICATION_STATE_CHANGED);
    event.setClassName(Toast.class.getName());
    event.setPackageName(app);
    event.getText().add(text);
    Services.accessibility.sendAccessibilityEvent(event, 0);
    return true;
  }
}
