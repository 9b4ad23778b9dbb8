import { asError, quote, ThumbwrightError } from '@thumbwright/core';
import {
  actionLine,
  dataOf,
  parseArgs,
  type Args,
  type Call,
  type Context,
  type HealRequest,
} from '@thumbwright/runtime';
import type { Connection, Host, ToolResult } from '@thumbwright/suite';
import { inspectApp } from '../apps/inspect.ts';
import { gamepad } from '../game/gamepad.ts';
import { gesture } from '../game/gesture.ts';
import { Checks } from './checks.ts';
import { executeScript, letGo, measureDisplay, readSource, takePicture } from './helpers.ts';
import { saveSettings } from './settings.ts';

/** Keywords need these, whichever profiles are on. They pass the gate like any other. */
const FOR_KEYWORDS = [
  gesture,
  gamepad,
  inspectApp,
  executeScript,
  letGo,
  measureDisplay,
  readSource,
  takePicture,
];
const NOT_STEPS = /^(run_suite|run_keyword|start_session|end_session)$/;

/** Sends a suite's calls back in through the dispatcher. */
export class Steps {
  readonly checks: Checks;
  readonly #context: Context;
  readonly #host: Host;

  constructor(context: Context, host: Host, updateBaselines = false) {
    this.checks = new Checks(context.settings.baselines, updateBaselines);
    this.#context = context;
    this.#host = host;
  }

  readonly prepare = (name: string, args: Args): Call => {
    if (NOT_STEPS.test(name) || args.device !== undefined) {
      const cause = `a step cannot run suites, open sessions or name a device (${quote(name, 40)})`;
      throw new ThumbwrightError('BAD_ARGUMENT', cause, 'Name devices when you start the run.');
    }
    const tool = FOR_KEYWORDS.find((each) => each.name === name);
    if (tool === executeScript) this.#host.checkScript();
    const call = tool ? { tool, args: parseArgs(tool, args) } : this.#context.prepare(name, args);
    this.checks.refuseVacuous(call);
    return call;
  };

  /** Fails now if the device does not answer. With no name, it is the session's. */
  async connect(named?: string): Promise<Connection> {
    const { data, error } = await this.#call(named, 'measure_display', {});
    if (error) throw error;
    const device = String(data.device);
    return {
      device,
      browser: data.browser === true,
      call: (tool, args, heal) => this.#call(device, tool, args, heal),
      saveSettings: () => saveSettings(this.#context, device),
    };
  }

  async #call(
    device: string | undefined,
    name: string,
    args: Args,
    heal: HealRequest = false,
  ): Promise<ToolResult> {
    try {
      const call = this.prepare(name, args);
      if (call.tool.onDevice) call.args.device = device;
      const report = await this.checks.run(call, (checked) => this.#context.run(checked, { heal }));
      const { action, lines = [], image, error } = report;
      const text = [...(action ? [actionLine(action)] : []), ...lines].join('\n');
      return { text, data: dataOf(report), image, error, plainText: action?.plainText };
    } catch (thrown) {
      return { text: '', data: {}, error: asError(thrown) };
    }
  }
}
