import { userInfo } from 'node:os';
import { createInterface } from 'node:readline';
import { badArgument, quote, ThumbwrightError } from '@thumbwright/core';
import { describeSubject } from '@thumbwright/policy';
import { answerRequest, createPolicy } from '@thumbwright/runtime';
import { createLog, type Settings } from '@thumbwright/settings';
import { print, readArguments, type Command } from '../command.ts';
import { approvalsOnRig, type WaitingCalls } from '../remote/rig.ts';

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
      settings.server === undefined ? approvalsHere(settings) : approvalsOnRig(settings);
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
      const word = answer.done ? '' : answer.value.trim();
      const yes = /^y(es)?$/i.test(word);
      const answered = yes || /^no?$/i.test(word);
      const given = answered && (await approvals.answer(request, yes));
      if (!given || !yes) code = 1;
      if (given && yes) {
        print(`Approved: the same call will go through once within ${request.lifeMs / 1000} s.`);
      } else if (given) print('Denied. The agent is told so.');
      else if (yes) print('Not approved: it has expired or was answered. Have the call repeated.');
      else if (answered) print('Not denied: it has expired, or someone has answered it already.');
      else print('Not approved. It still waits; answer n to deny it.');
    }
    terminal.close();
    return code;
  },
};

function approvalsHere(settings: Settings): WaitingCalls {
  const policy = createPolicy(settings, createLog(settings.logLevel));
  return {
    pending: () => policy.approvals.pending(),
    answer: (request, yes) =>
      answerRequest(policy, request, { approve: yes, by: 'terminal', operator: userName() }),
  };
}

function userName(): string | undefined {
  try {
    return userInfo().username;
  } catch {
    // A container's user may have no name.
    return undefined;
  }
}
