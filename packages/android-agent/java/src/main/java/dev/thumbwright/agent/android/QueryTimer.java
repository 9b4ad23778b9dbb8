package dev.thumbwright.agent.android;

import dev.thumbwright.agent.Failure;
import java.util.function.LongSupplier;

/** Ends a walk that takes too long. Each query of a frozen app waits 5 s, and then gives null. */
final class QueryTimer {
  private static final long SILENCE_MS = 4500;
  private static final long WALK_MS = 8000;

  private final LongSupplier clock;
  private final long startedAt;
  private long answeredAt;

  QueryTimer(LongSupplier clock) {
    this.clock = clock;
    startedAt = answeredAt = clock.getAsLong();
  }

  /** Passes on the answer to a query that has just ended. */
  <T> T check(T answer) {
    long now = clock.getAsLong();
    if (answer == null && now - answeredAt >= SILENCE_MS) {
      throw new Failure("DUMP_FAILED", "an app on the screen does not answer");
    }
    if (now - startedAt >= WALK_MS) {
      throw new Failure("DUMP_FAILED", "the screen was not read in " + WALK_MS + " ms");
    }
    answeredAt = now;
    return answer;
  }
}
