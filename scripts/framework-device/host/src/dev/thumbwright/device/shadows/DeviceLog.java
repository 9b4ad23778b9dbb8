package dev.thumbwright.device.shadows;

import android.util.Log;
import dev.thumbwright.device.system.Services;
import java.util.HashMap;
import java.util.Map;
import org.json.JSONObject;
import org.robolectric.annotation.Implementation;
import org.robolectric.annotation.Implements;

/** Prints Android's log as one JSON object a line, from which the adb side serves logcat. */
@Implements(Log.class)
public class DeviceLog {
  private static final String[] BUFFERS = {"main", "radio", "events", "system", "crash"};
  private static final String LEVELS = "VVVDIWEF";
  private static final int MAX_PAYLOAD = 4068;

  @Implementation
  protected static int println_native(int buffer, int priority, String tag, String message) {
    String level = LEVELS.substring(priority, priority + 1);
    Map<String, Object> entry =
        new HashMap<>(
            Map.of(
                "buffer",
                BUFFERS[buffer],
                "level",
                level,
                "tag",
                "" + tag,
                "message",
                "" + message));
    // The apps share one process, so a line is put down to the app in front.
    Services.activities.stack.stream()
        .findFirst()
        .map(top -> top.info.packageName)
        .ifPresent(
            app -> {
              entry.put("app", app);
              if (Services.apps.pid(app) != null) entry.put("pid", Services.apps.pid(app));
            });
    System.out.println("log " + new JSONObject(entry));
    return 1;
  }

  @Implementation
  protected static boolean isLoggable(String tag, int level) {
    return level >= Log.INFO;
  }

  @Implementation
  protected static int logger_entry_max_payload_native() {
    return MAX_PAYLOAD;
  }
}
