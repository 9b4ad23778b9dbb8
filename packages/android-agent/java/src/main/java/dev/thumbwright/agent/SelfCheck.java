package dev.thumbwright.agent;

import java.util.List;
import org.json.JSONException;
import org.json.JSONObject;

/** Tries each capability by itself, in a way that no app notices. */
final class SelfCheck {
  private static final String[] CAPABILITIES = {"tree", "input", "frames", "clipboard"};
  private static final int THUMBNAIL = 64;

  private SelfCheck() {}

  static JSONObject run(Platform platform, AutomationSlot slot) throws JSONException {
    JSONObject faults = new JSONObject();
    for (String capability : CAPABILITIES) {
      try {
        attempt(capability, platform, slot);
      } catch (RuntimeException | LinkageError e) {
        faults.put(capability, Failure.of(e).toJson());
      }
    }
    return new JSONObject()
        .put("protocol", Server.PROTOCOL)
        .put("api", platform.apiLevel())
        .put("faults", faults);
  }

  private static void attempt(String capability, Platform platform, AutomationSlot slot) {
    List<Screen.Display> displays = platform.displays();
    if (capability.equals("tree")) {
      slot.windows(displays, false, () -> {});
      platform.locked();
    } else if (capability.equals("input")) {
      platform.checkInput();
    } else if (capability.equals("clipboard")) {
      platform.clipboard().check();
    } else if (!displays.isEmpty() && displays.get(0).on) {
      // A dark display gives no picture, which says nothing against capture.
      byte[] pixels = platform.capturePixels(displays.get(0), THUMBNAIL, THUMBNAIL);
      platform.encodeJpeg(pixels, THUMBNAIL, THUMBNAIL, 50);
    }
  }
}
