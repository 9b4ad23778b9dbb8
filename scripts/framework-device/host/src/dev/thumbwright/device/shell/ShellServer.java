package dev.thumbwright.device.shell;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.io.OutputStream;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URLEncoder;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Executors;
import org.json.JSONArray;

/**
 * Runs commands for the adb side, over loopback. A request is a command's words as a JSON array.
 * The answer's body is its output, and two headers hold its errors and exit code.
 */
public final class ShellServer {
  private interface Command {
    void run(List<String> args, Output output) throws Exception;
  }

  private static final Map<String, Command> COMMANDS =
      Map.ofEntries(
          Map.entry("locale", ConfigurationCommands::locale),
          Map.entry("scales", ConfigurationCommands::scales),
          Map.entry("uimode", ConfigurationCommands::uiMode),
          Map.entry("agent", AgentCommand::run),
          Map.entry("am", ActivityCommand::run),
          Map.entry("bug", Bugs::run),
          Map.entry("dumpsys", Dumpsys::run),
          Map.entry("input", InputCommand::run),
          Map.entry("pm", PackageCommand::run),
          Map.entry("probe", Probe::run),
          Map.entry("screencap", Screencap::run),
          Map.entry("uiautomator", UiDump::run));

  private ShellServer() {}

  /** Prints "port N" once it listens, and ends the JVM when its input closes. */
  public static void start() throws IOException {
    Probe.watchTouches();
    Bugs.watchWindows();
    HttpServer server =
        HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    server.setExecutor(Executors.newCachedThreadPool());
    server.createContext("/", ShellServer::serve);
    server.start();
    new Thread(ShellServer::exitWithParent).start();
    System.out.println("port " + server.getAddress().getPort());
  }

  private static void exitWithParent() {
    try {
      System.in.transferTo(OutputStream.nullOutputStream());
    } catch (IOException e) {
      // A broken pipe means the same as a closed one.
    }
    Runtime.getRuntime().halt(0);
  }

  private static void serve(HttpExchange exchange) throws IOException {
    Output output = new Output();
    try {
      JSONArray json =
          new JSONArray(
              new String(exchange.getRequestBody().readAllBytes(), StandardCharsets.UTF_8));
      List<String> words = new ArrayList<>();
      for (int i = 0; i < json.length(); i++) words.add(json.getString(i));
      COMMANDS.get(words.get(0)).run(words.subList(1, words.size()), output);
    } catch (Exception | LinkageError e) {
      output.fail(255, "Exception occurred while executing:");
      e.printStackTrace(output.err);
    }
    byte[] body = output.stdout();
    exchange.getResponseHeaders().add("exit-code", String.valueOf(output.exitCode));
    String errors = URLEncoder.encode(output.stderr(), StandardCharsets.UTF_8).replace("+", "%20");
    exchange.getResponseHeaders().add("stderr", errors);
    exchange.sendResponseHeaders(200, body.length == 0 ? -1 : body.length);
    try (OutputStream out = exchange.getResponseBody()) {
      out.write(body);
    }
  }
}
