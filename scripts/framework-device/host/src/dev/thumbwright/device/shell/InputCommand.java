package dev.thumbwright.device.shell;

import com.android.server.input.InputShellCommand;
import java.io.PrintWriter;
import java.util.List;

/** Android's own `input`. */
final class InputCommand {
  private InputCommand() {}

  static void run(List<String> args, Output output) {
    InputShellCommand command =
        new InputShellCommand() {
          @Override
          public PrintWriter getOutPrintWriter() {
            return output.out;
          }

          @Override
          public PrintWriter getErrPrintWriter() {
            return output.err;
          }
        };
    output.exitCode = command.exec(null, null, null, null, args.toArray(new String[0])) & 0xff;
  }
}
