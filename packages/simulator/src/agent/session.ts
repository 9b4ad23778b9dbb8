import type { Duplex } from 'node:stream';
import { arrivingText, strikes } from '../faults.ts';
import { META } from '../system/keycodes.ts';
import type { Phone } from '../system/phone.ts';
import { Buttons } from './buttons.ts';
import { characterBounds } from './characters.ts';
import { Eyes } from './eyes.ts';
import { Fingers } from './fingers.ts';
import { writeFrame } from './frames.ts';
import { displayIn, LONGEST_MS, numberIn, Refused, textIn } from './request.ts';
import type { Fields, Job, Reply } from './request.ts';

export const PROTOCOL = 1;

const INJECTING = ['touch', 'gesture', 'key', 'axes', 'text', 'erase'];
const INPUTS = [...INJECTING, 'setClipboard', 'releaseAll'];
const DENIED =
  'Injecting input events requires the caller (or the source of the instrumentation, if any) to have the INJECT_EVENTS permission.';

/** The agent's work for its one client. */
export class Session {
  /** A frozen process answers nothing and does not notice that its client has gone. */
  frozen = false;
  private readonly phone: Phone;
  private readonly stream: Duplex;
  private readonly crash: () => void;
  private readonly eyes: Eyes;
  private readonly fingers: Fingers;
  private readonly buttons: Buttons;
  private readonly cancels = new Map<unknown, () => void>();
  private inputs: Promise<unknown> = Promise.resolve();
  private lastInput?: { id: unknown; succeeded: Promise<boolean> };

  constructor(phone: Phone, stream: Duplex, crash: () => void) {
    this.phone = phone;
    this.stream = stream;
    this.crash = crash;
    this.eyes = new Eyes(phone);
    this.fingers = new Fingers(phone);
    this.buttons = new Buttons(phone);
  }

  take(fields: Fields): void {
    const { id, op } = fields;
    const { faults } = this.phone;
    faults.onRequest?.(`agent ${String(op)}`);
    if (op !== 'hello' && op !== 'cancel') {
      this.frozen ||= strikes(faults, 'agentHangs');
      if (!this.frozen && strikes(faults, 'agentOversizedFrame')) {
        return void this.stream.write(Buffer.of(0x7f, 0xff, 0xff, 0xff, 0, 0, 0, 0));
      }
    }
    if (this.frozen) return;
    if (op === 'cancel') return this.cancels.get(fields.target)?.();

    const stop = new AbortController();
    const job = { fields, signal: stop.signal, sent: false };
    // The cancel of an input that has begun is answered once its fingers have lifted.
    let playing = false;
    this.cancels.set(id, () => {
      stop.abort();
      if (!playing) this.fail(job, undefined);
    });
    if (!INPUTS.includes(String(op))) return void this.answer(job, () => this.serve(job));
    const succeeded = this.inputs.then(() =>
      this.answer(job, async () => {
        stop.signal.throwIfAborted();
        playing = true;
        await this.play(job);
        return { ok: {} };
      }),
    );
    this.inputs = succeeded;
    this.lastInput = { id, succeeded };
  }

  /** A process that is killed gets no chance to let go, but the system takes its slot back. */
  end(killed: boolean): void {
    // What had arrived but not begun dies with it.
    this.frozen = true;
    if (killed) for (const part of [this.fingers, this.buttons]) part.forget();
    for (const cancel of this.cancels.values()) cancel();
    this.fingers.releaseAll();
    this.buttons.releaseAll();
    this.eyes.release();
  }

  private async answer(job: Job, work: () => Promise<Reply>): Promise<boolean> {
    try {
      const { ok, body } = await work();
      const { id } = job.fields;
      if (this.cancels.delete(id)) writeFrame(this.stream, { id, ok }, body);
      return true;
    } catch (error) {
      this.fail(job, error);
      return false;
    }
  }

  private fail({ fields: { id }, signal, sent }: Job, error: unknown): void {
    let { code, message } = new Refused('AGENT_FAILED', String(error));
    if (signal.aborted) [code, message] = ['CANCELLED', 'the request was cancelled'];
    else if (error instanceof Refused) ({ code, message } = error);
    if (this.cancels.delete(id)) writeFrame(this.stream, { id, error: { code, message, sent } });
  }

  private async serve(job: Job): Promise<Reply> {
    const { eyes, lastInput } = this;
    const { fields } = job;
    switch (fields.op) {
      case 'hello':
        eyes.idleMs = numberIn(fields, 'idleMs', 0, LONGEST_MS);
        return { ok: { protocol: PROTOCOL, api: this.phone.api, faults: { tree: this.watch() } } };
      case 'displays':
        return { ok: { displays: eyes.displays() } };
      case 'read':
        if (lastInput && lastInput.id === fields.after && !(await lastInput.succeeded)) {
          throw new Refused('CANCELLED', 'the input before the read failed');
        }
        job.signal.throwIfAborted();
        return eyes.read(job);
      case 'frame':
        return eyes.frame(job);
      case 'locateText':
        eyes.hold();
        return { ok: { characters: await characterBounds(this.phone, fields) } };
      case 'getClipboard':
        return { ok: { text: this.phone.clipboard } };
      case 'releaseAutomation':
        eyes.release();
        return { ok: {} };
      default:
        throw new Refused('UNSUPPORTED', `the agent has no ${String(fields.op)}`);
    }
  }

  /** Takes the slot if it is free, and gives the fault if not. */
  private watch(): object | undefined {
    try {
      this.eyes.hold();
      return undefined;
    } catch (error) {
      if (!(error instanceof Refused)) throw error;
      return { code: error.code, message: error.message };
    }
  }

  private type(fields: Fields): void {
    const { phone } = this;
    const text = arrivingText(phone.faults, textIn(fields, 'text'));
    phone.keys.type(displayIn(phone, fields), text);
  }

  private async play(job: Job): Promise<void> {
    const { phone, fingers, buttons } = this;
    const { fields } = job;
    const { op } = fields;
    if (fields.watch === true) this.watch();
    if (INJECTING.includes(String(op)) && strikes(phone.faults, 'inputDenied')) {
      throw new Refused('INPUT_DENIED', DENIED);
    }
    if (op === 'touch') fingers.touch(job);
    else if (op === 'key') await buttons.key(job);
    else if (op === 'axes') buttons.axes(job);
    else if (op === 'text') this.type(fields);
    else if (op === 'setClipboard') phone.clipboard = textIn(fields, 'text');
    else if (op === 'gesture') {
      await fingers.play(job, () => {
        if (strikes(phone.faults, 'agentDiesMidGesture')) this.crash();
        job.signal.throwIfAborted();
      });
    } else if (op === 'erase') {
      const display = displayIn(phone, fields);
      for (const action of ['down', 'up'] as const) {
        phone.keys.inject(display, { action, key: 'A', source: 'keyboard', meta: META.CTRL });
      }
      phone.keys.press('DEL', display);
    } else {
      fingers.releaseAll();
      buttons.releaseAll();
    }
  }
}
