package dev.thumbwright.agent;

import java.util.List;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;

/** The device's one UiAutomation connection: taken when needed, given up when idle. */
final class AutomationSlot {
  private final Platform platform;
  private final Events events;
  private final ScheduledExecutorService timer;
  private final AtomicInteger users = new AtomicInteger();
  private volatile Platform.Automation automation;
  private volatile long lastUsedAt;
  private volatile long idleMs;
  private boolean closed;

  AutomationSlot(Platform platform, Events events, ScheduledExecutorService timer) {
    this.platform = platform;
    this.events = events;
    this.timer = timer;
  }

  void setIdleMs(long idleMs) {
    this.idleMs = idleMs;
  }

  /** It does not count as idle until {@link #leave}. */
  void enter() {
    users.incrementAndGet();
  }

  void leave() {
    lastUsedAt = Events.now();
    users.decrementAndGet();
    if (timer.isShutdown()) return;
    Runnable check =
        new Runnable() {
          @Override
          public void run() {
            releaseIfIdle();
          }
        };
    timer.schedule(check, idleMs + 1, TimeUnit.MILLISECONDS);
  }

  /** Starts to listen for events. When that is already so, it does not wait for a tree walk. */
  void listen() {
    if (automation == null) connect();
  }

  synchronized List<Screen.Window> windows(
      List<Screen.Display> displays, boolean withTrees, Runnable betweenQueries) {
    enter();
    try {
      return connect().windows(displays, withTrees, betweenQueries);
    } catch (IllegalStateException connectionLost) {
      release();
      return connect().windows(displays, withTrees, betweenQueries);
    } finally {
      leave();
    }
  }

  synchronized List<int[]> characterBounds(Screen.Display display, Screen.TextRange range) {
    enter();
    try {
      return connect().characterBounds(display, range);
    } finally {
      leave();
    }
  }

  /** Null when there is none, or when the slot cannot be had. */
  synchronized Platform.Field focusedField(int display) {
    try {
      return connect().focusedField(display);
    } catch (RuntimeException e) {
      return null;
    }
  }

  synchronized void release() {
    Platform.Automation held = automation;
    automation = null;
    if (held != null) held.close();
  }

  synchronized void close() {
    closed = true;
    release();
  }

  private void releaseIfIdle() {
    // Checked first without the lock, so that the timer does not queue behind a tree walk.
    if (!isIdle()) return;
    synchronized (this) {
      if (isIdle()) release();
    }
  }

  private boolean isIdle() {
    return users.get() == 0 && Events.now() - lastUsedAt >= idleMs;
  }

  private synchronized Platform.Automation connect() {
    if (closed) throw new Failure("CANCELLED", "the agent is exiting");
    if (automation == null) {
      automation = platform.connect(events);
      events.onConnect();
    }
    return automation;
  }
}
