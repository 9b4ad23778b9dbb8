package dev.thumbwright.agent.android;

import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertThrows;

import java.util.function.Supplier;
import org.junit.Test;

public class MirrorTest {
  @Test
  public void theOtherCaptureApiIsTriedOnlyAfterAFailure() {
    assertEquals("usual", Mirror.either(() -> "usual", () -> "other"));
    assertEquals("other", Mirror.either(failing("usual"), () -> "other"));
  }

  @Test
  public void theUsualApiGivesTheReasonWhenBothFail() {
    RuntimeException thrown =
        assertThrows(
            RuntimeException.class, () -> Mirror.either(failing("usual"), failing("other")));
    assertEquals("usual", thrown.getMessage());
  }

  private static Supplier<String> failing(String message) {
    return () -> {
      throw new IllegalStateException(message);
    };
  }
}
