package dev.thumbwright.agent;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import org.json.JSONArray;
import org.json.JSONObject;

/**
 * Runs the real server on a fake platform, for test/jvm.test.ts. Each line of stdin is "start
 * TOKEN", "set SWITCH" or "state", and is answered with the state of the latest run.
 */
public final class ContractHost {
  private static final ExecutorService THREADS = Executors.newCachedThreadPool();

  private final FakePlatform platform = new FakePlatform();
  private final ServerSocket listener = new ServerSocket(0, 8, InetAddress.getByName("127.0.0.1"));
  private final Future<Boolean> ended;

  private ContractHost(String token) throws IOException {
    Server server = new Server(platform, token);
    ended = THREADS.submit(server::awaitEnd);
    THREADS.submit(
        (Callable<Void>)
            () -> {
              while (true) {
                Socket socket = listener.accept();
                THREADS.submit(() -> serve(server, socket));
              }
            });
  }

  public static void main(String[] args) throws Exception {
    BufferedReader lines = new BufferedReader(new InputStreamReader(System.in));
    ContractHost run = null;
    for (String line = lines.readLine(); line != null; line = lines.readLine()) {
      String[] words = line.split(" ");
      if (words[0].equals("start")) run = new ContractHost(words[1]);
      else if (words[0].equals("set")) run.set(words[1]);
      System.out.println(run.state());
    }
    System.exit(0);
  }

  private static Void serve(Server server, Socket socket) throws IOException {
    try (socket) {
      socket.setTcpNoDelay(true);
      server.serve(socket.getInputStream(), socket.getOutputStream());
    }
    return null;
  }

  private void set(String name) {
    if (name.equals("slotFree")) platform.switches.remove("slotTaken");
    else platform.switches.add(name);
    if (!name.equals("restless")) return;
    THREADS.submit(
        () -> {
          while (!ended.isDone()) {
            Platform.Listener heard = platform.listener;
            if (heard != null) heard.onEvent();
            Thread.sleep(5);
          }
          return null;
        });
  }

  private JSONObject state() throws Exception {
    return new JSONObject()
        .put("port", listener.getLocalPort())
        .put("running", !ended.isDone())
        .put("slotHeld", platform.listener != null)
        .put("stuck", platform.stuck)
        .put("events", new JSONArray(platform.events()));
  }
}
