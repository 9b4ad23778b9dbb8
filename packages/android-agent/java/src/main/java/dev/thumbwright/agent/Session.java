package dev.thumbwright.agent;

import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import org.json.JSONObject;

/** Runs input in order on one thread, and every other request beside it. */
final class Session {
  private final ExecutorService inputThread = Executors.newSingleThreadExecutor();
  private final ExecutorService sideThreads = Executors.newCachedThreadPool();
  // One thread repeats a held key while the other may be waiting to give up the slot.
  private final ScheduledExecutorService timer = Executors.newScheduledThreadPool(2);
  private final Map<Long, Job> jobs = new ConcurrentHashMap<>();
  private final Platform platform;
  private final AutomationSlot slot;
  private final Reader reader;
  private final Frames frames;
  private final InputPlayer player;
  private Job lastInput;

  Session(Platform platform) {
    this.platform = platform;
    Events events = new Events();
    slot = new AutomationSlot(platform, events, timer);
    Pictures pictures = new Pictures(platform, events, sideThreads);
    FullPictures fullPictures = new FullPictures(platform, sideThreads);
    reader = new Reader(platform, slot, events, pictures, fullPictures);
    frames = new Frames(platform, fullPictures);
    player = new InputPlayer(platform, slot, pictures, timer);
  }

  /** Never waits for the device, so that a cancel or a hang-up is always heard. */
  void take(final Job job) {
    if (job.op.equals("cancel")) {
      Job target = jobs.get(job.fields.optLong("target"));
      if (target != null) target.cancel();
      return;
    }
    final boolean isInput = InputPlayer.OPS.contains(job.op);
    final Job after =
        lastInput != null && lastInput.id == job.fields.optLong("after", -1) ? lastInput : null;
    if (isInput && lastInput != null) lastInput.followed = true;
    if (isInput) lastInput = job;
    jobs.put(job.id, job);
    Runnable work =
        new Runnable() {
          @Override
          public void run() {
            try {
              job.succeed(isInput ? player.play(job) : serve(job, after));
            } catch (Throwable thrown) {
              job.fail(Failure.of(thrown));
            } finally {
              jobs.remove(job.id);
            }
          }
        };
    (isInput ? inputThread : sideThreads).execute(work);
  }

  /** Lets go of every finger and key and of the slot, unless that takes longer than allowed. */
  void end(long allowedMs) throws InterruptedException {
    long deadline = Events.now() + allowedMs;
    // Queued input must not start when the cancel of a running one frees the thread.
    player.refuseMore();
    for (Job job : jobs.values()) job.cancel();
    inputThread.execute(
        new Runnable() {
          @Override
          public void run() {
            player.releaseAll();
          }
        });
    sideThreads.execute(
        new Runnable() {
          @Override
          public void run() {
            slot.close();
          }
        });
    inputThread.shutdown();
    sideThreads.shutdown();
    inputThread.awaitTermination(allowedMs, TimeUnit.MILLISECONDS);
    sideThreads.awaitTermination(deadline - Events.now(), TimeUnit.MILLISECONDS);
    timer.shutdownNow();
  }

  private JSONObject serve(Job job, Job after) throws Exception {
    switch (job.op) {
      case "hello":
        slot.setIdleMs(Args.duration(job.fields, "idleMs"));
        return SelfCheck.run(platform, slot);
      case "displays":
        return new JSONObject().put("displays", Replies.displays(platform.displays()));
      case "read":
        return reader.read(job, after);
      case "frame":
        return reader.frame(job);
      case "patches":
        return frames.patches(job);
      case "locateText":
        return reader.locateText(job);
      case "getClipboard":
        return new JSONObject().put("text", platform.clipboard().text());
      case "releaseAutomation":
        slot.release();
        return new JSONObject();
      default:
        throw new Failure("UNSUPPORTED", "the agent has no " + job.op);
    }
  }
}
