package dev.thumbwright.agent.android;

import android.net.LocalServerSocket;
import android.net.LocalSocket;
import android.os.Looper;
import android.os.Process;
import android.system.ErrnoException;
import android.system.Os;
import dev.thumbwright.agent.Server;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.nio.charset.StandardCharsets;

/** Started by app_process, with the socket's name as its argument and the token on stdin. */
public final class Main {
  private static final int ROOT_UID = 0;
  private static final int SHELL_UID = 2000;

  private Main() {}

  @SuppressWarnings("deprecation") // Only apps get a main looper made for them.
  public static void main(String[] args) throws IOException {
    final Thread mainThread = Thread.currentThread();
    // Android's own handler writes to the log, where the host does not look.
    Thread.setDefaultUncaughtExceptionHandler(
        new Thread.UncaughtExceptionHandler() {
          @Override
          public void uncaughtException(Thread thread, Throwable thrown) {
            thrown.printStackTrace();
            // A fault in another thread is no reason to exit with a finger down.
            if (thread == mainThread) System.exit(1);
          }
        });
    leaveRoot();
    Looper.prepareMainLooper();
    String token =
        new BufferedReader(new InputStreamReader(System.in, StandardCharsets.UTF_8)).readLine();
    if (args.length != 1 || token == null || token.isEmpty()) {
      throw new IllegalArgumentException("give a socket name, and a token on stdin");
    }
    Server server = new Server(new AndroidPlatform(), token);
    accept(new LocalServerSocket(args[0]), server);
    exitAfter(server);
    System.out.println("ready " + Process.myPid());
    System.out.flush();
    Looper.loop();
  }

  /** After "adb root", the clipboard refuses the shell's package to any user but the shell. */
  @SuppressWarnings("deprecation") // Apps may not change their user.
  private static void leaveRoot() {
    try {
      if (Process.myUid() == ROOT_UID) Os.setuid(SHELL_UID);
    } catch (ErrnoException e) {
      e.printStackTrace();
    }
  }

  private static void accept(final LocalServerSocket listener, final Server server) {
    new Thread("accept") {
      @Override
      public void run() {
        try {
          while (true) serve(listener.accept(), server);
        } catch (IOException e) {
          e.printStackTrace();
        }
      }
    }.start();
  }

  private static void serve(final LocalSocket socket, final Server server) {
    new Thread("client") {
      @Override
      public void run() {
        try (LocalSocket client = socket) {
          // An abstract socket has no file permissions, and adbd is one of these two.
          int uid = client.getPeerCredentials().getUid();
          if (uid != SHELL_UID && uid != ROOT_UID) return;
          server.serve(client.getInputStream(), client.getOutputStream());
        } catch (IOException e) {
          e.printStackTrace();
        }
      }
    }.start();
  }

  private static void exitAfter(final Server server) {
    new Thread("exit") {
      @Override
      public void run() {
        boolean served = false;
        try {
          served = server.awaitEnd();
        } catch (InterruptedException e) {
          e.printStackTrace();
        } finally {
          // Binder threads would keep the process alive.
          System.exit(served ? 0 : 1);
        }
      }
    }.start();
  }
}
