package dev.thumbwright.agent;

import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import org.json.JSONObject;

/** One request, from its arrival to its one answer. */
final class Job {
  private static final long POLL_MS = 20;

  final JSONObject fields;
  final long id;
  final String op;

  /** Whether any of its events may have gone out. */
  volatile boolean sent;

  /** It is an input, and another has come since. */
  volatile boolean followed;

  /** For a read: how many events had come when it began, and the window that had the focus. */
  long eventCount;

  Integer focus;

  /** What follows the head of its reply. */
  byte[] body = Wire.NO_BODY;

  private final Wire wire;
  private final CountDownLatch cancelled = new CountDownLatch(1);
  private final CountDownLatch ended = new CountDownLatch(1);
  private final AtomicBoolean answered = new AtomicBoolean();
  private volatile boolean succeeded;
  private boolean playing;

  Job(JSONObject fields, Wire wire) {
    this.fields = fields;
    this.wire = wire;
    id = fields.optLong("id");
    op = fields.optString("op");
  }

  /** From here on, a cancel is answered only once the input has let go of what it pressed. */
  synchronized void startPlaying() {
    checkCancelled();
    playing = true;
  }

  void cancel() {
    synchronized (this) {
      cancelled.countDown();
      if (playing) return;
    }
    fail(cancellation());
  }

  void checkCancelled() {
    if (cancelled.getCount() == 0) throw cancellation();
  }

  void sleep(long ms) throws InterruptedException {
    if (cancelled.await(ms, TimeUnit.MILLISECONDS)) throw cancellation();
  }

  void follow(Job input) throws InterruptedException {
    while (!input.ended.await(POLL_MS, TimeUnit.MILLISECONDS)) checkCancelled();
    if (!input.succeeded) throw new Failure("CANCELLED", "the input before the read failed");
  }

  /** Tells the client of something before the answer. */
  void notice(JSONObject notice) {
    if (!answered.get()) wire.write(id, "notice", notice, Wire.NO_BODY);
  }

  void succeed(JSONObject result) {
    Wire.checkSize(body);
    if (answered.getAndSet(true)) return;
    wire.write(id, "ok", result, body);
    succeeded = true;
    ended.countDown();
  }

  void fail(Failure failure) {
    if (answered.getAndSet(true)) return;
    wire.fail(id, failure, sent);
    ended.countDown();
  }

  private static Failure cancellation() {
    return new Failure("CANCELLED", "the request was cancelled");
  }
}
