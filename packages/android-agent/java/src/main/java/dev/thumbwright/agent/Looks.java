package dev.thumbwright.agent;

import java.util.Collections;
import java.util.List;
import org.json.JSONObject;

/** Takes looks at the screen, and tells whether the last one still holds. */
final class Looks {
  /** A walk that takes this much more than twice what its size explains has met a busy app. */
  private static final long HELD_UP_MS = 100;

  /** The host has the same limit for a cursor. */
  private static final int CURSOR_WIDTH = 10;

  /** Ends a walk whose result is no longer wanted. */
  private static final class Outdated extends RuntimeException {
    private static final long serialVersionUID = 1;
  }

  private final Platform platform;
  private final AutomationSlot slot;
  private final Events events;
  private final FullPictures pictures;

  /** The last look with trees. */
  private volatile Look last;

  /** What a walk has cost of late, for each byte of its result. */
  private volatile double msPerByte;

  Looks(Platform platform, AutomationSlot slot, Events events, FullPictures pictures) {
    this.platform = platform;
    this.slot = slot;
    this.events = events;
    this.pictures = pictures;
  }

  /** Null before the first look with trees. */
  Look last() {
    return last;
  }

  List<Screen.Window> lastWindows() {
    Look look = last;
    return look == null ? Collections.emptyList() : look.windows;
  }

  Look take(Job job) throws Exception {
    job.checkCancelled();
    return job.fields.optBoolean("tree", true) ? walk(job, Events.now(), () -> {}) : withoutTrees();
  }

  /**
   * Walks now in place of at quietAt, and then waits for that time. Null if an event has come, as
   * the tree may then have changed. A walk that met a busy app is kept, since it tells of that.
   */
  Look takeAhead(Job job, long quietAt) throws Exception {
    long heard = events.count();
    Look before = last;
    long overdueAt =
        Math.max(quietAt, Events.now()) + allowedMs(before == null ? 0 : before.body.length);
    announceFocus(job);
    boolean wasBusy = Events.now() > overdueAt;
    Look look;
    try {
      look =
          walk(
              job,
              quietAt,
              () -> {
                if (events.count() != heard && Events.now() <= overdueAt) throw new Outdated();
              });
    } catch (Outdated e) {
      return null;
    }
    look.heldUp |= wasBusy;
    if (look.heldUp) return look;
    boolean endedEarly = Events.now() < quietAt;
    if (events.awaitEvent(job, heard, quietAt)) return null;
    if (!endedEarly) return look;
    // An app that has become busy since sends no event, and a walk made now would have shown it.
    Look windows = withoutTrees();
    if (windows.tookMs <= allowedMs(look.body.length)) {
      return windows.hasWindowsOf(look) && events.count() == heard ? look : null;
    }
    look = take(job);
    look.heldUp = true;
    return look;
  }

  /**
   * The last look, if the client has it and nothing shows that it is out of date: no event, no
   * other window and, if the request names a display to watch, no other pixel. Otherwise null.
   */
  Look unchanged(Job job) throws Exception {
    Look look = last;
    if (look == null || !look.settled || !look.digest.equals(job.fields.optString("digest"))) {
      return null;
    }
    boolean byPixels = job.fields.has("watchPicture");
    if (events.count() != look.eventCount || (byPixels && !look.matchesPicture)) return null;
    // Its digests are made while the windows are listed.
    Picture now = picture(job);
    Look windows = withoutTrees();
    // An app that was slow to answer may have drawn since that picture.
    if (!windows.hasWindowsOf(look) || windows.tookMs > HELD_UP_MS) return null;
    if (byPixels && !showsSame(look, now)) return null;
    return events.count() == look.eventCount ? look : null;
  }

  /**
   * Takes the picture that follows a look, and gives the time for which the display has held still
   * around it. That is 0 unless it differs from the earlier look, since new views are drawn late.
   */
  long finish(Job job, Look look, Look earlier) {
    if (look.picture == null || events.count() != look.eventCount) return 0;
    Picture now = picture(job);
    look.matchesPicture = showsSame(look, now);
    if (now == null || earlier == null || earlier.picture == null) return 0;
    List<int[]> ignored = RestlessAreas.of(look.windows, now.display);
    boolean isStill = look.matchesPicture || !now.differsFrom(look.picture, ignored);
    return isStill && look.picture.differsFrom(earlier.picture, ignored)
        ? now.takenAt - look.picture.takenAt
        : 0;
  }

  /** Notes what a read begins with, for {@link #announceFocus}. */
  void begin(Job job) {
    job.eventCount = events.count();
    Screen.Window focused = focusedAmong(lastWindows());
    if (focused != null && job.fields.optBoolean("announce")) job.focus = focused.id;
  }

  /**
   * Tells the client once that another window has the focus, so that it can work beside the walk.
   */
  private void announceFocus(Job job) throws Exception {
    if (job.focus == null || events.count() == job.eventCount) return;
    job.eventCount = events.count();
    Screen.Window focused = focusedAmong(withoutTrees().windows);
    if (focused == null || focused.id == job.focus) return;
    job.focus = null;
    List<Screen.Task> tasks = Reader.tasks(platform);
    String activity = tasks.isEmpty() ? "" : tasks.get(0).activity;
    job.notice(
        new JSONObject()
            .put("window", focused.id)
            .put("app", focused.app)
            .put("activity", activity));
  }

  private static Screen.Window focusedAmong(List<Screen.Window> windows) {
    for (Screen.Window window : windows) {
      if (window.focused) return window;
    }
    return null;
  }

  private Look withoutTrees() throws Exception {
    return new Look(platform, slot, false, () -> {});
  }

  /** Time before dueAt does not count towards being held up. */
  private Look walk(Job job, long dueAt, Runnable betweenQueries) throws Exception {
    long heard = events.count();
    Picture picture = picture(job);
    Look look = new Look(platform, slot, true, betweenQueries);
    look.eventCount = heard;
    look.picture = picture;
    Look before = last;
    double cost = (double) look.tookMs / look.body.length;
    long countedMs = look.tookMs - Math.max(0, dueAt - look.startedAt);
    look.heldUp = before != null && countedMs > allowedMs(look.body.length);
    // A slower app is learnt by steps, so that one long pause does not become the measure.
    if (before == null || cost < msPerByte) msPerByte = cost;
    else msPerByte = Math.min(cost, 1.5 * msPerByte + 1.0 / look.body.length);
    last = look;
    return look;
  }

  private long allowedMs(int bytes) {
    return (long) (2 * msPerByte * bytes) + HELD_UP_MS;
  }

  /** The picture of the display that the request watches, or null. */
  private Picture picture(Job job) {
    if (!job.fields.has("watchPicture")) return null;
    for (Screen.Display display : platform.displays()) {
      if (display.id == job.fields.optInt("watchPicture")) return pictures.takeIfWarm(display);
    }
    return null;
  }

  /** Only the system bars and a blinking cursor may differ. */
  private static boolean showsSame(Look look, Picture now) {
    if (now == null || now.display.id != look.picture.display.id) return false;
    Picture.Change change =
        now.changeSince(look.picture, RestlessAreas.bars(look.windows, now.display));
    if (change.pixels == 0) return true;
    int[] box = change.box;
    int[] field = RestlessAreas.focusedField(look.windows, now.display);
    return field != null
        && box[2] - box[0] <= CURSOR_WIDTH
        && box[0] >= field[0]
        && box[1] >= field[1]
        && box[2] <= field[2]
        && box[3] <= field[3];
  }
}
