import type { Crash } from './crash.ts';
import { MAX_FRAMES } from './java-trace.ts';

const IDENTITY = /^pid: (\d+),.*?\bname: (.*?) +>>> (.*) <<</m;
const SIGNAL = /^signal \d+ \((\w+)\), code -?\d+ \((\w+)/m;
const ABORT = /^Abort message: '([^]*?)(?:'$|\n +(?:x0|r0|rax|eax) )/m;
const FRAME = /^\s*#\d+ pc 0*([0-9a-f]+) +(.*)/;
const IN_APP = /\/data\/(app|data|user)\//;
// Every abort passes through these on its way out.
const ABORTING = /\/(libc|liblog|libbase)\.so\b|\(art::Runtime::Abort|__ubsan_handle/;

/** Reads a tombstone, as logged or as saved. Undefined when the text holds none. */
export function parseTombstone(lines: readonly string[]): Omit<Crash, 'app' | 'time'> | undefined {
  const text = lines.join('\n');
  const [, pid, thread, process] = IDENTITY.exec(text) ?? [];
  if (!process) return undefined;
  const [, signal = 'a fatal signal', code] = SIGNAL.exec(text) ?? [];
  const why = ABORT.exec(text)?.[1] ?? /^Cause: (.*)/m.exec(text)?.[1];
  const cause = describeSignal(signal, code) + (why ? `: ${why.replace(/\s+/g, ' ')}` : '');
  return { kind: 'native', process, pid: Number(pid), cause, thread, frames: topFrames(lines) };
}

/** The SI_ codes say only how a signal was sent. */
export function describeSignal(signal: string, code: string | undefined): string {
  return code && !code.startsWith('SI_') ? `${signal} (${code})` : signal;
}

function topFrames(lines: readonly string[]): string[] {
  const all = lines.filter((line) => FRAME.test(line));
  // Other threads may follow, each counting from #00 again.
  const next = all.findIndex((line, index) => index > 0 && /^\s*#00 /.test(line));
  const stack = next < 0 ? all : all.slice(0, next);
  const own = stack.filter((line) => IN_APP.test(line));
  const start = stack.findIndex((line) => !ABORTING.test(line));
  const chosen = own.length > 0 ? own : stack.slice(Math.max(0, start));
  return chosen.slice(0, MAX_FRAMES).map(nativeFrame);
}

/** `libgame.so+0x387f0 Player::update`: the address is what a symbolizer needs. */
function nativeFrame(line: string): string {
  const [, address = '', rest = ''] = FRAME.exec(line) ?? [];
  const plain = rest.replace(/ \((?:BuildId: \w+|offset 0x\w+|deleted)\)/g, '').trim();
  const [, path = plain, symbol = ''] = /^(.*?) \((.*)\)$/.exec(plain) ?? [];
  return `${path.replace(/.*[/!]/, '')}+0x${address} ${withoutArguments(symbol)}`.trim();
}

/** A C++ signature can run to a thousand characters. */
function withoutArguments(symbol: string): string {
  let name = symbol.replaceAll('(anonymous namespace)::', '').replace(/\+\d+$/, '');
  for (let last = ''; name !== last;) {
    last = name;
    name = name.replace(/ ?\([^()]*\)|<[^<>]*>/g, '');
  }
  return name.replace(/ const$/, '');
}
