package dev.thumbwright.agent;

import java.util.ArrayDeque;
import java.util.Deque;
import org.json.JSONArray;
import org.json.JSONException;
import org.json.JSONObject;

/** What accessibility events tell: when the screen last changed, and which toasts it showed. */
final class Events implements Platform.Listener {
  private static final int KEPT_TOASTS = 32;
  private static final int TOAST_CHARACTERS = 2000;
  private static final long POLL_MS = 10;

  /** A long toast shows for 3.5 s, and then fades. */
  private static final long LONGEST_TOAST_MS = 4200;

  private final Deque<String[]> toasts = new ArrayDeque<>();
  private long lastToast;
  private long lastToastAt;
  private long count;
  private long lastEventAt;
  private long lastHeardAt = Long.MIN_VALUE;

  static long now() {
    return System.nanoTime() / 1_000_000;
  }

  @Override
  public synchronized void onEvent() {
    count++;
    lastEventAt = lastHeardAt = now();
  }

  @Override
  public synchronized void onToast(String text, String app) {
    if (text.isEmpty()) return;
    lastToast++;
    lastToastAt = now();
    toasts.addLast(
        new String[] {text.substring(0, Math.min(text.length(), TOAST_CHARACTERS)), app});
    if (toasts.size() > KEPT_TOASTS) toasts.removeFirst();
  }

  /** Nothing is known of the time before a connection, so quiet counts from its start. */
  synchronized void onConnect() {
    count++;
    lastEventAt = now();
  }

  /** It grows with each event and each new connection. */
  synchronized long count() {
    return count;
  }

  synchronized long lastEventAt() {
    return lastEventAt;
  }

  /** Waits until the count is no longer the given one. False at the deadline. */
  synchronized boolean awaitEvent(Job job, long known, long deadline) throws InterruptedException {
    for (long now = now(); count == known && now < deadline; now = now()) {
      wait(Math.min(POLL_MS, deadline - now));
      job.checkCancelled();
    }
    return count != known;
  }

  /** Waits for a quiet period that ends no sooner than notBefore. False at the deadline. */
  synchronized boolean awaitQuiet(Job job, long quietMs, long notBefore, long deadline)
      throws InterruptedException {
    while (true) {
      long now = now();
      long quietAt = Math.max(lastEventAt + quietMs, notBefore);
      if (now >= quietAt) return true;
      long end = Math.max(deadline, notBefore);
      if (now >= end) return false;
      wait(Math.min(POLL_MS, Math.min(quietAt, end) - now));
      job.checkCancelled();
    }
  }

  synchronized boolean heardSince(long time) {
    return lastHeardAt >= time;
  }

  /** Whether a toast may have been on the screen at some time since then. */
  synchronized boolean toastShownSince(long time) {
    return lastToast > 0 && lastToastAt + LONGEST_TOAST_MS >= time;
  }

  synchronized void putToasts(JSONObject reply, long since) throws JSONException {
    JSONArray list = new JSONArray();
    long sequence = lastToast - toasts.size();
    for (String[] toast : toasts) {
      if (++sequence <= since) continue;
      list.put(
          new JSONObject().put("sequence", sequence).put("text", toast[0]).put("app", toast[1]));
    }
    reply.put("toasts", list).put("lastToast", lastToast);
  }
}
