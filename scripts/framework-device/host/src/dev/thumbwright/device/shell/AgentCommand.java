package dev.thumbwright.device.shell;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.lang.reflect.Constructor;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.net.URLClassLoader;
import java.util.List;

/**
 * Runs the on-device agent's own classes. This takes the place of its Main, which needs a process
 * and an abstract socket. It prints the loopback port on which the agent waits for its client.
 */
final class AgentCommand {
  private static ClassLoader classes;

  private AgentCommand() {}

  static synchronized void run(List<String> args, Output output) throws Exception {
    if (classes == null) {
      List<String> path = List.of(System.getProperty("agent.classes"));
      classes = new URLClassLoader(PackageCommand.urls(path), AgentCommand.class.getClassLoader());
    }
    Constructor<?> platform =
        classes.loadClass("dev.thumbwright.agent.android.AndroidPlatform").getDeclaredConstructor();
    platform.setAccessible(true);
    Object server =
        classes
            .loadClass("dev.thumbwright.agent.Server")
            .getConstructor(classes.loadClass("dev.thumbwright.agent.Platform"), String.class)
            .newInstance(platform.newInstance(), args.get(0));
    ServerSocket listener = new ServerSocket(0, 1, InetAddress.getLoopbackAddress());
    new Thread(() -> serve(server, listener)).start();
    output.out.print(listener.getLocalPort());
  }

  /** The socket closes last, which tells the adb side that the agent has exited. */
  private static void serve(Object server, ServerSocket listener) {
    try (listener;
        Socket socket = listener.accept()) {
      socket.setTcpNoDelay(true);
      server
          .getClass()
          .getMethod("serve", InputStream.class, OutputStream.class)
          .invoke(server, socket.getInputStream(), socket.getOutputStream());
      server.getClass().getMethod("awaitEnd").invoke(server);
    } catch (IOException | ReflectiveOperationException e) {
      e.printStackTrace();
    }
  }
}
