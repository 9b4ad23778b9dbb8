package dev.thumbwright.agent;

import java.util.Arrays;
import java.util.List;
import java.util.concurrent.ScheduledExecutorService;
import org.json.JSONObject;

/** Plays every kind of input. Only the input thread calls it. */
final class InputPlayer {
  static final List<String> OPS =
      Arrays.asList(
          "touch", "gesture", "key", "axes", "text", "erase", "setClipboard", "releaseAll");

  private final Platform platform;
  private final AutomationSlot slot;
  private final Pictures pictures;
  private final Fingers fingers;
  private final Keys keys;
  private final Joystick joystick;
  private final Typist typist;
  private volatile boolean refusing;

  InputPlayer(
      Platform platform, AutomationSlot slot, Pictures pictures, ScheduledExecutorService timer) {
    this.platform = platform;
    this.slot = slot;
    this.pictures = pictures;
    fingers = new Fingers(platform);
    keys = new Keys(platform, timer);
    joystick = new Joystick(platform);
    typist = new Typist(platform, slot);
  }

  JSONObject play(Job job) throws Exception {
    if (refusing) job.cancel();
    job.checkCancelled();
    boolean watched = job.fields.optBoolean("watch");
    if (watched) watch();
    pictures.beforeInput(watched);
    job.startPlaying();
    try {
      send(job);
    } finally {
      pictures.afterInput();
    }
    // The host checks that no turn has overtaken a touch.
    boolean touched = job.op.equals("touch") || job.op.equals("gesture");
    return new JSONObject()
        .putOpt("displays", touched ? Replies.displays(platform.displays()) : null);
  }

  private void send(Job job) throws Exception {
    switch (job.op) {
      case "touch":
        fingers.touch(job);
        break;
      case "gesture":
        new Gesture(job, fingers).play();
        break;
      case "key":
        keys.play(job);
        break;
      case "axes":
        joystick.move(job);
        break;
      case "text":
        typist.type(job);
        break;
      case "erase":
        typist.erase(job);
        break;
      case "setClipboard":
        String text = Args.text(job.fields, "text");
        job.sent = true;
        platform.clipboard().setText(text);
        break;
      default:
        job.sent = true;
        releaseAll();
    }
  }

  void refuseMore() {
    refusing = true;
  }

  /** A failure in one part does not keep the others down. */
  void releaseAll() {
    try {
      fingers.releaseAll();
    } finally {
      try {
        keys.releaseAll();
      } finally {
        joystick.releaseAll();
      }
    }
  }

  /** A toast is heard only by a client that was connected before the action. */
  private void watch() {
    slot.enter();
    try {
      slot.listen();
    } catch (RuntimeException leftForTheRead) {
      return;
    } finally {
      slot.leave();
    }
  }
}
