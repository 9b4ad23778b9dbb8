package dev.thumbwright.agent;

import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import org.json.JSONArray;

/** The keys that are down. Android repeats no injected key, so that is done here. */
final class Keys {
  private static final long FIRST_REPEAT_MS = 400;
  private static final long REPEAT_MS = 50;
  private static final long DOUBLE_PRESS_GAP_MS = 40;

  /** Each modifier's key code, and its meta state: left and right of shift, alt, ctrl and meta. */
  private static final int[][] MODIFIERS = {
    {59, 0x41}, {60, 0x81}, {57, 0x12}, {58, 0x22},
    {113, 0x3000}, {114, 0x5000}, {117, 0x30000}, {118, 0x50000},
  };

  private final Platform platform;
  private final ScheduledExecutorService timer;

  /** By code. Each counts its own repeats. */
  private final Map<Integer, Key> held = new LinkedHashMap<>();

  private Future<?> repeating;
  private int repeatingCode;

  Keys(Platform platform, ScheduledExecutorService timer) {
    this.platform = platform;
    this.timer = timer;
  }

  void play(Job job) throws InterruptedException {
    JSONArray list = Args.list(job.fields, "codes", 10);
    String source = Args.text(job.fields, "source");
    if (!source.matches("keyboard|dpad|gamepad"))
      throw Failure.bad("source must be keyboard, dpad or gamepad");
    int display = Args.displayOrFocused(job.fields, platform);
    List<Key> keys = new ArrayList<>();
    for (int i = 0; i < list.length(); i++) {
      Key key = new Key(true, (int) Args.number(list.opt(i), "code", 1, 999), 0);
      key.source = source;
      key.display = display;
      keys.add(key);
    }
    int holdMs = Args.duration(job.fields, "holdMs");
    String action = Args.text(job.fields, "action");
    if (action.equals("down")) {
      down(job, keys);
    } else if (action.equals("up")) {
      up(job, keys);
    } else if (action.equals("press") || action.equals("long_press")) {
      press(job, keys, holdMs, action.equals("long_press"));
    } else if (action.equals("double_press")) {
      press(job, keys, holdMs, false);
      job.sleep(DOUBLE_PRESS_GAP_MS);
      press(job, keys, holdMs, false);
    } else {
      throw Failure.bad("action must be press, long_press, double_press, down or up");
    }
  }

  synchronized void releaseAll() {
    release(new ArrayList<>(held.values()));
  }

  static Failure refused() {
    return new Failure("COMMAND_FAILED", "Android refused the key");
  }

  private void press(Job job, List<Key> keys, int holdMs, boolean isLong)
      throws InterruptedException {
    release(keys);
    down(job, keys);
    try {
      job.sleep(holdMs);
      if (isLong) markLongPress(keys.get(keys.size() - 1).code);
    } finally {
      release(keys);
    }
  }

  private synchronized void down(Job job, List<Key> keys) {
    List<Key> pressed = new ArrayList<>();
    for (Key key : keys) {
      if (held.containsKey(key.code)) continue;
      key.downTime = platform.uptime();
      held.put(key.code, key);
      boolean taken;
      try {
        taken = platform.inject(event(key, true, 0));
      } catch (RuntimeException e) {
        held.remove(key.code);
        release(pressed);
        throw e;
      }
      job.sent = true;
      pressed.add(key);
      if (!taken) {
        release(pressed);
        throw refused();
      }
      startRepeating(key.code);
    }
  }

  /** Also for a key that is not held here: an earlier run may have died with it down. */
  private synchronized void up(Job job, List<Key> keys) {
    for (Key key : keys) {
      key.downTime = platform.uptime();
      held.putIfAbsent(key.code, key);
    }
    job.sent = true;
    if (!release(keys)) throw refused();
  }

  /** Lets go of those that are held, last first. False when Android refused one. */
  private synchronized boolean release(List<Key> keys) {
    List<Key> reversed = new ArrayList<>(keys);
    Collections.reverse(reversed);
    boolean taken = true;
    for (Key key : reversed) {
      Key down = held.remove(key.code);
      if (down == null) continue;
      if (repeatingCode == key.code) repeating.cancel(false);
      taken &= platform.inject(event(down, false, 0));
    }
    return taken;
  }

  /** As on a keyboard, only the last key to go down repeats. */
  private void startRepeating(int code) {
    if (repeating != null) repeating.cancel(false);
    final Key key = held.get(code);
    Runnable repeat =
        new Runnable() {
          @Override
          public void run() {
            repeat(key);
          }
        };
    repeatingCode = code;
    repeating =
        timer.scheduleWithFixedDelay(repeat, FIRST_REPEAT_MS, REPEAT_MS, TimeUnit.MILLISECONDS);
  }

  private synchronized void markLongPress(int code) {
    if (held.get(code).repeat == 0) repeat(held.get(code));
  }

  private synchronized void repeat(Key key) {
    if (held.get(key.code) == key) platform.inject(event(key, true, ++key.repeat));
  }

  private Key event(Key of, boolean down, int repeat) {
    int meta = 0;
    for (int[] modifier : MODIFIERS) {
      if (held.containsKey(modifier[0])) meta |= modifier[1];
    }
    Key key = new Key(down, of.code, meta);
    key.source = of.source;
    key.display = of.display;
    key.downTime = of.downTime;
    key.eventTime = platform.uptime();
    key.repeat = repeat;
    return key;
  }
}
