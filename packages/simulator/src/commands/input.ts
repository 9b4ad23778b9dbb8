import { consumeFault, INPUT_DENIED } from '../faults.ts';
import {
  JavaException,
  javaInteger,
  reportingExceptions,
  securityException,
  simulateLatency,
  type Command,
  type Context,
} from '../shell/command.ts';
import type { InputCommand } from './input-call.ts';
import { inputHelp, sourcesAt } from './input-help.ts';
import { keycombination, keyevent, text } from './input-keys.ts';
import { draganddrop, motionevent, swipe, tap } from './input-touch.ts';

/** No view here listens to a trackball or a wheel. */
const ignored: InputCommand = () => undefined;

function subcommandsAt(api: number): Map<string, InputCommand> {
  const always = { text, keyevent, tap, swipe, draganddrop, motionevent };
  const subcommands = new Map(Object.entries({ ...always, press: ignored, roll: ignored }));
  if (api >= 31) subcommands.set('keycombination', keycombination);
  if (api >= 35) subcommands.set('scroll', ignored);
  return subcommands;
}

function denial(api: number): JavaException {
  const before33 = 'Injecting to another application requires INJECT_EVENTS permission';
  return securityException(api >= 33 ? INPUT_DENIED : before33);
}

/** On API 30 `input` is a program of its own, which reports failures its own way. */
async function standalone({ err }: Context, run: () => Promise<number>): Promise<number> {
  try {
    return await run();
  } catch (error) {
    if (!(error instanceof JavaException)) throw error;
    const usage = /^java\.lang\.(?:IllegalArgument|NumberFormat)Exception: (.*)/s.exec(
      error.message,
    );
    if (usage) err(`${inputHelp(30)}\nError: ${usage[1]}\n`);
    else err(`${error.message}\n\tat com.android.commands.input.Input.main(Input.java:71)\n`);
    return usage ? 0 : 1;
  }
}

export const input: Command = async (args, context) => {
  const { phone, out, err } = context;
  const { api } = phone;
  const words = [...args];
  const source = sourcesAt(api).includes(words[0] ?? '') ? words.shift() : undefined;
  const displayWord = words[0] === '-d' ? (words.splice(0, 2)[1] ?? '') : undefined;
  const name = words.shift();
  await simulateLatency(context, api === 30 ? phone.timings.inputJvmMs : phone.timings.inputMs);

  const subcommand = subcommandsAt(api).get(name ?? '');
  if (name === undefined || !subcommand) {
    if (name === undefined || (api > 30 && ['help', '-h'].includes(name))) out(inputHelp(api));
    else if (api === 30) err(`${inputHelp(api)}\nError: Unknown command: ${name}\n`);
    else out(`Unknown command: ${name}\n`);
    return 0;
  }
  const run = async (): Promise<number> => {
    const displayId = displayWord === undefined ? undefined : javaInteger(displayWord);
    if (consumeFault(phone.faults, 'inputDenied')) throw denial(api);
    await subcommand(words, { ...context, name, source, displayId });
    return 0;
  };
  return api === 30 ? standalone(context, run) : reportingExceptions(name, context, run);
};
