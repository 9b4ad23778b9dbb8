package dev.thumbwright.device.shadows;

import android.os.MessageQueue;
import android.os.SystemClock;
import android.view.DisplayEventReceiver;
import java.lang.ref.WeakReference;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import org.robolectric.annotation.Implementation;
import org.robolectric.annotation.Implements;
import org.robolectric.shadows.ShadowPausedMessageQueue;
import org.robolectric.shadows.ShadowPausedSystemClock;
import org.robolectric.util.ReflectionHelpers;

/** Robolectric's clock moves only when a test moves it. These shadows make time pass by itself. */
public final class RealClock {
  private RealClock() {}

  @Implements(SystemClock.class)
  public static class Uptime extends ShadowPausedSystemClock {
    @Implementation
    protected static long uptimeNanos() {
      return System.nanoTime();
    }

    @Implementation
    protected static long uptimeMillis() {
      return TimeUnit.NANOSECONDS.toMillis(System.nanoTime());
    }

    @Implementation
    protected static long elapsedRealtimeNanos() {
      return uptimeNanos();
    }

    @Implementation
    protected static long elapsedRealtime() {
      return uptimeMillis();
    }

    @Implementation
    protected static void sleep(long ms) {
      try {
        Thread.sleep(ms);
      } catch (InterruptedException e) {
        Thread.currentThread().interrupt();
      }
    }
  }

  /** A looper sleeps until its next message is due, or another thread wakes it. */
  @Implements(MessageQueue.class)
  public static class Queue extends ShadowPausedMessageQueue {
    private static final Map<Long, Semaphore> WAKES = new ConcurrentHashMap<>();

    @Implementation
    @Override
    protected void nativePollOnce(long queue, int timeoutMs) {
      try {
        wakes(queue).tryAcquire(timeoutMs < 0 ? Long.MAX_VALUE : timeoutMs, TimeUnit.MILLISECONDS);
        wakes(queue).drainPermits();
      } catch (InterruptedException e) {
        // The native poll returns early on a signal too, and the looper then polls again.
      }
    }

    @Implementation
    protected static void nativeWake(long queue) {
      wakes(queue).release();
    }

    private static Semaphore wakes(long queue) {
      return WAKES.computeIfAbsent(queue, key -> new Semaphore(0));
    }
  }

  /** A display that refreshes 60 times a second. */
  @Implements(DisplayEventReceiver.class)
  public static class Vsync {
    private static final long FRAME_NANOS = 16_666_667;
    private static final ScheduledExecutorService TIMER =
        Executors.newSingleThreadScheduledExecutor();
    private static final Map<Long, WeakReference<DisplayEventReceiver>> RECEIVERS =
        new ConcurrentHashMap<>();
    private static final AtomicLong LAST_ID = new AtomicLong();

    @Implementation
    protected static long nativeInit(
        WeakReference<DisplayEventReceiver> receiver,
        WeakReference<DisplayEventReceiver.VsyncEventData> data,
        MessageQueue queue,
        int source,
        int registration,
        long layer) {
      long id = LAST_ID.incrementAndGet();
      RECEIVERS.put(id, receiver);
      return id;
    }

    @Implementation
    protected static void nativeScheduleVsync(long id) {
      long now = System.nanoTime();
      long due = now - now % FRAME_NANOS + FRAME_NANOS;
      Runnable tick =
          () -> {
            DisplayEventReceiver receiver = RECEIVERS.get(id).get();
            if (receiver != null) receiver.onVsync(due, 0, 0, nativeGetLatestVsyncEventData(id));
          };
      TIMER.schedule(tick, due - now, TimeUnit.NANOSECONDS);
    }

    @Implementation
    protected static DisplayEventReceiver.VsyncEventData nativeGetLatestVsyncEventData(long id) {
      DisplayEventReceiver.VsyncEventData data =
          ReflectionHelpers.callConstructor(DisplayEventReceiver.VsyncEventData.class);
      data.frameInterval = FRAME_NANOS;
      data.frameTimelinesLength = 1;
      return data;
    }
  }
}
