import { COMMANDS } from '../commands/index.ts';
import { consumeFault, type Times } from '../faults.ts';
import { appendBounded } from '../system/bounded-log.ts';
import { fail, pause, untilHangUp, type Context } from './command.ts';

export const SHELL = '/system/bin/sh';

/** Runs one program, with the faults that are set for it. */
export async function execute(argv: string[], context: Context): Promise<number> {
  const { phone, signal } = context;
  const { faults } = phone;
  const [path = '', ...args] = argv;
  const name = path.replace(/^\/system\/bin\//, '');
  const line = `${[name, ...args].join(' ')} `;
  const applies = (key: string): boolean => line.startsWith(`${key} `);
  const consumeMatching = (table: Record<string, Times>): boolean =>
    Object.keys(table).some((key) => applies(key) && consumeFault(table, key));

  signal.throwIfAborted();
  appendBounded(phone.commands, argv);
  faults.onRequest?.(line.trimEnd());
  if (consumeMatching(faults.disconnectDuring)) context.disconnect();
  if (consumeMatching(faults.hang)) await untilHangUp(context);
  for (const [key, ms] of Object.entries(faults.delayMs)) {
    if (applies(key)) await pause(context, ms);
  }
  signal.throwIfAborted();

  const complaint = Object.entries(faults.complain).find(([key]) => applies(key));
  if (complaint) return fail(context.err, 0, complaint[1]);
  const builtIn = async (): Promise<number> =>
    COMMANDS.get(name)?.(args, context) ??
    fail(context.err, 127, `${SHELL}: ${path}: inaccessible or not found`);
  const status = await (phone.programs.get(name)?.(args, context, builtIn) ?? builtIn());
  if (consumeMatching(faults.disconnectAfter)) context.disconnect();
  return status;
}
