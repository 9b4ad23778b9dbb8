import { agent, AGENT_CLASS } from '../agent/program.ts';
import { SCRCPY_CLASS, scrcpyServer } from '../scrcpy/program.ts';
import type { Command } from '../shell/command.ts';

/** The stand-ins for Java programs, by main class. */
const PROGRAMS = new Map<string, Command>([
  [AGENT_CLASS, agent],
  [SCRCPY_CLASS, scrcpyServer],
]);

const ZIP_MAGIC = 'PK\x03\x04';

/** `app_process DIR CLASS ARGS`. A stand-in runs only once a jar lies at CLASSPATH. */
export const appProcess: Command = ([, mainClass = '', ...args], context) => {
  const { phone, environment, err } = context;
  const jar = phone.files.read(environment?.get('CLASSPATH') ?? '');
  const program = PROGRAMS.get(mainClass);
  if (program && jar?.toString('latin1', 0, 4) === ZIP_MAGIC) return program(args, context);
  const message = `java.lang.ClassNotFoundException: ${mainClass}`;
  phone.log.add({ pid: 2999, uid: 2000, level: 'E', tag: 'appproc', message });
  err('Aborted \n');
  return 134;
};
