import { quote } from '@thumbwright/core';

const MAX_LINE = 1000;
const MAX_LINES = 10;

/** What the scrcpy server prints, which is the only sign that input was dropped. */
export class ServerLog {
  /** The latest distinct warnings and errors, quoted. */
  readonly warnings: string[] = [];
  lastError?: string;
  inputDenied = false;
  /** The server's own version, once it has refused another. */
  actualVersion?: string;
  missingDisplay = false;
  readonly #partial = { stdout: '', stderr: '' };

  add(chunk: Buffer, stream: 'stdout' | 'stderr'): void {
    const lines = (this.#partial[stream] + chunk.toString()).split('\n');
    this.#partial[stream] = (lines.pop() ?? '').slice(0, MAX_LINE);
    for (const line of lines) this.#read(line.slice(0, MAX_LINE).trimEnd(), stream);
  }

  #read(line: string, stream: 'stdout' | 'stderr'): void {
    this.actualVersion ??= /server version \(([\w.+-]+)\) does not match/.exec(line)?.[1];
    this.inputDenied ||= line.includes('INJECT_EVENTS');
    this.missingDisplay ||= /Display \d+ not found/.test(line);
    // From 3.0 a dropped touch is only a verbose message, and those go to stdout.
    // Controller.injectTouch: https://github.com/Genymobile/scrcpy/blob/v3.0/server/src/main/java/com/genymobile/scrcpy/control/Controller.java#L366
    const matters = stream === 'stderr' ? /^\S/.test(line) : /Ignore \w+ event/.test(line);
    const warning = quote(line.replace(/^\[server\] \w+: /, ''), 200);
    if (line.startsWith('[server] ERROR:')) this.lastError = warning;
    if (!matters || this.warnings.includes(warning)) return;
    this.warnings.push(warning);
    if (this.warnings.length > MAX_LINES) this.warnings.shift();
  }
}
