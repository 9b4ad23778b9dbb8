package dev.thumbwright.agent;

import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Types any text at the cursor: by keys if it can, else by setting the text, else by pasting. */
final class Typist {
  private static final int KEY_A = 29;
  private static final int KEY_V = 50;
  private static final int KEY_DEL = 67;
  private static final int CTRL = 0x3000;

  /** Flutter and web views fetch the clipboard some time after they are told to paste. */
  private static final long PASTE_MS = 300;

  /** A field that still reports its old text after this time has kept it. */
  private static final long SHOW_MS = 500;

  private static final long POLL_MS = 10;

  private final Platform platform;
  private final AutomationSlot slot;

  Typist(Platform platform, AutomationSlot slot) {
    this.platform = platform;
    this.slot = slot;
  }

  void type(Job job) throws InterruptedException {
    int display = Args.displayOrFocused(job.fields, platform);
    // A tab or a newline is a key, whatever surrounds it.
    String[] pieces = Args.text(job.fields, "text").split("(?<=[\t\n])|(?=[\t\n])");
    int lastInserted = pieces.length - 1;
    while (lastInserted > 0 && platform.keysFor(pieces[lastInserted]) != null) lastInserted--;
    for (int i = 0; i < pieces.length; i++) {
      if (pieces[i].isEmpty()) continue;
      job.checkCancelled();
      String old = i < lastInserted ? focusedText(display) : null;
      List<Key> keys = platform.keysFor(pieces[i]);
      if (keys != null) send(job, display, keys);
      else insert(job, display, pieces[i]);
      if (old != null) awaitOtherText(job, display, old);
    }
  }

  void erase(Job job) throws InterruptedException {
    int display = Args.displayOrFocused(job.fields, platform);
    slot.enter();
    try {
      Platform.Field field = slot.focusedField(display);
      job.sent |= field != null;
      String old = field == null ? null : field.text();
      if (field != null && field.setText("")) {
        if (old != null && !old.isEmpty()) awaitOtherText(job, display, old);
        return;
      }
      send(job, display, press(KEY_A, CTRL));
      send(job, display, press(KEY_DEL, 0));
    } finally {
      slot.leave();
    }
  }

  /** Compose reports a new text only after its next frame, and an insert would put the old back. */
  private void awaitOtherText(Job job, int display, String old) throws InterruptedException {
    for (long end = Events.now() + SHOW_MS; Events.now() < end; job.sleep(POLL_MS)) {
      if (!old.equals(focusedText(display))) return;
    }
  }

  /** Null when it cannot be known. */
  private String focusedText(int display) {
    slot.enter();
    try {
      Platform.Field field = slot.focusedField(display);
      return field == null ? null : field.text();
    } finally {
      slot.leave();
    }
  }

  private void insert(Job job, int display, String text) throws InterruptedException {
    slot.enter();
    try {
      Platform.Field field = slot.focusedField(display);
      job.sent |= field != null;
      if (field == null || !splice(field, text)) paste(job, display, field, text);
    } finally {
      slot.leave();
    }
  }

  /** Setting the text replaces all of it, so what is there and the selection must be known. */
  private static boolean splice(Platform.Field field, String text) {
    String old = field.text();
    if (old == null) return false;
    int[] ends = old.isEmpty() ? new int[2] : field.selection();
    int from = Math.min(ends[0], ends[1]);
    int to = Math.max(ends[0], ends[1]);
    if (from < 0 || to > old.length()) return false;
    if (!field.setText(old.substring(0, from) + text + old.substring(to))) return false;
    field.moveCursor(from + text.length());
    return true;
  }

  private void paste(Job job, int display, Platform.Field field, String text)
      throws InterruptedException {
    Runnable restore = platform.clipboard().borrow(text);
    try {
      if (field == null || !field.paste()) send(job, display, press(KEY_V, CTRL));
      // Not cut short by a cancel, or the app could paste what the user had copied.
      Thread.sleep(PASTE_MS);
    } finally {
      restore.run();
    }
  }

  private static List<Key> press(int code, int meta) {
    return Arrays.asList(new Key(true, code, meta), new Key(false, code, meta));
  }

  /** It stops only where no key is down. */
  private void send(Job job, int display, List<Key> keys) {
    Set<Integer> down = new HashSet<>();
    boolean taken = true;
    for (Key key : keys) {
      if (down.isEmpty()) job.checkCancelled();
      key.display = display;
      key.downTime = key.eventTime = platform.uptime();
      // Keys that race each other into a field arrive scrambled.
      key.awaitsApp = true;
      // A key such as Enter may close the window before it comes up.
      taken &= platform.inject(key) || !key.down;
      job.sent = true;
      if (key.down) down.add(key.code);
      else down.remove(key.code);
      if (!taken && down.isEmpty()) throw Keys.refused();
    }
  }
}
