package dev.thumbwright.device.system;

import android.os.Binder;
import android.os.Handler;
import android.os.Looper;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Executors;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.Consumer;

/** The one main thread, which all apps share with the window and activity managers. */
public final class MainThread {
  private static final long CALL_TIMEOUT_S = 60;

  private MainThread() {}

  /** The work is not held up by a window that waits for its next frame. */
  public static void post(Runnable work) {
    Handler.createAsync(Looper.getMainLooper()).post(work);
  }

  /** Runs the work there, and passes on what it returns or throws. */
  public static <T> T call(Callable<T> work) {
    FutureTask<T> task = new FutureTask<>(work);
    if (Looper.getMainLooper().isCurrentThread()) task.run();
    else post(task);
    try {
      return task.get(CALL_TIMEOUT_S, TimeUnit.SECONDS);
    } catch (ExecutionException e) {
      if (e.getCause() instanceof RuntimeException cause) throw cause;
      throw new IllegalStateException(e.getCause());
    } catch (InterruptedException | TimeoutException e) {
      throw new IllegalStateException("the main thread did not answer", e);
    }
  }

  public static void run(Runnable work) {
    call(Executors.callable(work));
  }

  /** Looper.loop, except that an app's crash does not end it. */
  public static void loop(Consumer<Throwable> onCrash) throws ReflectiveOperationException {
    Thread.setDefaultUncaughtExceptionHandler(
        (thread, thrown) -> post(() -> onCrash.accept(thrown)));
    Method loopOnce =
        Looper.class.getDeclaredMethod("loopOnce", Looper.class, long.class, int.class);
    loopOnce.setAccessible(true);
    long identity = Binder.clearCallingIdentity();
    while (true) {
      try {
        loopOnce.invoke(null, Looper.getMainLooper(), identity, -1);
      } catch (InvocationTargetException e) {
        onCrash.accept(e.getCause());
      }
    }
  }
}
