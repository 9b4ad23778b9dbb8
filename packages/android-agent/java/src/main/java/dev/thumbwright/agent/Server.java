package dev.thumbwright.agent;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.security.MessageDigest;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import org.json.JSONObject;

/** One run of the agent. It serves the first client that has the token, and then it is over. */
public final class Server {
  static final int PROTOCOL = 1;

  private static final int HELLO_BYTES = 1024;
  private static final int REQUEST_BYTES = 1024 * 1024;
  private static final long CLIENT_WAIT_MS = 10_000;
  private static final long CLEAN_UP_MS = 1500;

  private final Session session;
  private final byte[] token;
  private final AtomicBoolean taken = new AtomicBoolean();
  private final CountDownLatch arrived = new CountDownLatch(1);
  private final CountDownLatch left = new CountDownLatch(1);

  public Server(Platform platform, String token) {
    this.session = new Session(platform);
    this.token = token.getBytes(StandardCharsets.UTF_8);
  }

  /** Serves one connection on the calling thread. The caller closes it afterwards. */
  public void serve(InputStream in, OutputStream out) {
    Wire wire = new Wire(in, out);
    boolean admitted = false;
    try {
      JSONObject hello = wire.read(HELLO_BYTES);
      admit(hello);
      admitted = true;
      session.take(new Job(hello, wire));
      while (true) session.take(new Job(wire.read(REQUEST_BYTES), wire));
    } catch (Failure failure) {
      wire.fail(0, failure, false);
    } catch (IOException hostHasGone) {
      return;
    } finally {
      if (admitted) left.countDown();
    }
  }

  /** Returns when the process should exit: false if no client came, else once it has let go. */
  public boolean awaitEnd() throws InterruptedException {
    if (!arrived.await(CLIENT_WAIT_MS, TimeUnit.MILLISECONDS)) return false;
    left.await();
    session.end(CLEAN_UP_MS);
    return true;
  }

  private void admit(JSONObject hello) {
    byte[] given = hello.optString("token").getBytes(StandardCharsets.UTF_8);
    if (!hello.optString("op").equals("hello") || !MessageDigest.isEqual(given, token)) {
      throw new Failure("AGENT_FAILED", "the agent refused the token");
    }
    if (hello.optInt("protocol") != PROTOCOL) {
      throw new Failure("AGENT_FAILED", "the agent speaks protocol " + PROTOCOL);
    }
    if (taken.getAndSet(true)) throw new Failure("AGENT_FAILED", "the agent has a client");
    arrived.countDown();
  }
}
