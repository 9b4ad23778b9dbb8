package dev.thumbwright.device.shell;

import android.content.Intent;
import android.os.ShellCommand;
import java.net.URISyntaxException;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** The intent that a command's words describe, read by Android's own parser. */
final class IntentArguments extends ShellCommand {
  private static final Set<String> WITH_VALUE = Set.of("--user", "--display");
  private static final Set<String> WITHOUT_VALUE = Set.of("-W", "-S", "--brief");

  final Set<String> flags = new HashSet<>();
  final Intent intent;

  IntentArguments(List<String> words) throws URISyntaxException {
    init(null, null, null, null, words.toArray(new String[0]), 0);
    intent =
        Intent.parseCommandArgs(
            this,
            (flag, command) -> {
              if (WITH_VALUE.contains(flag)) command.getNextArgRequired();
              flags.add(flag);
              return WITH_VALUE.contains(flag) || WITHOUT_VALUE.contains(flag);
            });
  }

  @Override
  public int onCommand(String name) {
    return 0;
  }

  @Override
  public void onHelp() {}
}
