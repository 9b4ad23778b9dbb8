import { createInterface } from 'node:readline';
import { badArgument, quote, ThumbwrightError } from '@thumbwright/core';
import { describeSubject } from '@thumbwright/policy';
import { approvalsIn } from '@thumbwright/runtime';
import { print, readArguments, type Command } from '../command.ts';
import { approvalsOnRig } from '../remote/rig.ts';

export const approve: Command = {
  usage: '[id]',
  summary: 'Approve a call that cannot be undone',
  onRig: true,
  help: () => ['Shows each waiting call, or the one with that id, and asks. It needs a terminal.'],
  async run(argv) {
    const { settings, positionals } = readArguments(argv, {}, 1);
    const [id] = positionals;
    if (!process.stdin.isTTY || !process.stdout.isTTY) {
      const hint = 'A person has to run it, in their own terminal.';
      throw badArgument('approve needs a terminal', hint);
    }
    const approvals =
      settings.server === undefined ? approvalsIn(settings.home) : approvalsOnRig(settings);
    const waiting = (await approvals.pending()).filter((each) => (id ?? each.id) === each.id);
    if (waiting.length === 0) {
      throw new ThumbwrightError(
        'NOT_FOUND',
        `no call ${id === undefined ? '' : `${quote(id, 40)} `}awaits approval in ${settings.server ?? settings.home}`,
        "Have the call repeated, as previews expire, and use the server's THUMBWRIGHT_HOME.",
      );
    }
    const terminal = createInterface({ input: process.stdin, terminal: false });
    const answers = terminal[Symbol.asyncIterator]();
    let code = 0;
    for (const request of waiting) {
      print(describeSubject(request).join('\n'));
      process.stdout.write('Approve? [y/N] ');
      const answer = await answers.next();
      if (answer.done || !/^y(es)?$/i.test(answer.value.trim())) {
        await approvals.take(request, 'asked');
        print('Not approved.');
        code = 1;
      } else if (await approvals.grant(request)) {
        print(`Approved: the same call will go through once within ${request.lifeMs / 1000} s.`);
      } else {
        print('Not approved: the preview has expired. Have the call repeated.');
        code = 1;
      }
    }
    terminal.close();
    return code;
  },
};
