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

  private final Deque<String[]> toasts = new ArrayDeque<>();
  private long lastToast;
  private long count;
  private long lastEventAt;

  static long now() {
    return System.nanoTime() / 1_000_000;
  }

  @Override
  public synchronized void onEvent() {
    count++;
    lastEventAt = now();
  }

  @Override
  public synchronized void onToast(String text, String app) {
    if (text.isEmpty()) return;
    lastToast++;
    toasts.addLast(
        new String[] {text.substring(0, Math.min(text.length(), TOAST_CHARACTERS)), app});
    if (toasts.size() > KEPT_TOASTS) toasts.removeFirst();
  }

  /** Nothing is known of the time before a connection, so quiet counts from its start. */
  synchronized void onConnect() {
    lastEventAt = now();
  }

  /** Waits for a quiet period, and first for up to firstEventMs for any event. False on maxMs. */
  synchronized boolean settle(Job job, long quietMs, long maxMs, long firstEventMs)
      throws InterruptedException {
    long start = now();
    long countAtStart = count;
    while (true) {
      long now = now();
      long quietAt = lastEventAt + quietMs;
      // An app that is slow to react would otherwise pass for one that has finished.
      if (count == countAtStart) quietAt = Math.max(quietAt, start + Math.min(firstEventMs, maxMs));
      if (now >= quietAt) return true;
      if (now >= start + maxMs) return false;
      wait(Math.min(POLL_MS, Math.min(quietAt, start + maxMs) - now));
      job.checkCancelled();
    }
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
