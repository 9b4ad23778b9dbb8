import type { Duplex } from 'node:stream';
import { setTimeout as pause } from 'node:timers/promises';
import { applyTextFaults, consumeFault, INPUT_DENIED } from '../faults.ts';
import { META } from '../system/keycodes.ts';
import type { Phone } from '../system/phone.ts';
import { Automation } from './automation.ts';
import { characterBounds } from './characters.ts';
import { describeDisplays } from './descriptions.ts';
import { writeFrame } from './framing.ts';
import { Frames } from './frames.ts';
import { KeyInjector } from './key-injector.ts';
import { Looks } from './looks.ts';
import { Mirrors } from './mirrors.ts';
import { Pictures } from './pictures.ts';
import {
  displayIn,
  MAX_DURATION_MS,
  numberIn,
  RequestError,
  textIn,
  type Fields,
  type Job,
  type Reply,
} from './request.ts';
import { ScreenReader } from './screen-reader.ts';
import { TouchInjector } from './touch-injector.ts';

export const PROTOCOL = 1;

const INJECTING = ['touch', 'gesture', 'key', 'axes', 'text', 'erase'];
const INPUTS = [...INJECTING, 'setClipboard', 'releaseAll'];

/** Answers the requests of the agent's one client. Input requests run one at a time. */
export class Session {
  /** A frozen process answers nothing and does not notice that its client has gone. */
  frozen = false;
  private readonly phone: Phone;
  private readonly stream: Duplex;
  private readonly crash: () => void;
  private readonly automation: Automation;
  private readonly mirrors: Mirrors;
  private readonly frames: Frames;
  private readonly pictures: Pictures;
  private readonly reader: ScreenReader;
  private readonly touch: TouchInjector;
  private readonly keys: KeyInjector;
  private readonly cancels = new Map<unknown, () => void>();
  private inputs: Promise<unknown> = Promise.resolve();
  private lastInput?: { id: unknown; succeeded: Promise<boolean> };

  constructor(phone: Phone, stream: Duplex, crash: () => void) {
    this.phone = phone;
    this.stream = stream;
    this.crash = crash;
    this.automation = new Automation(phone);
    this.mirrors = new Mirrors(phone);
    this.frames = new Frames(phone, this.mirrors);
    this.pictures = new Pictures(phone, this.automation, this.mirrors);
    const looks = new Looks(phone, this.automation, this.mirrors);
    this.reader = new ScreenReader(phone, this.automation, this.pictures, looks);
    this.touch = new TouchInjector(phone);
    this.keys = new KeyInjector(phone);
  }

  handle(fields: Fields): void {
    const { id, op } = fields;
    const { faults } = this.phone;
    faults.onRequest?.(`agent ${String(op)}`);
    if (op !== 'hello' && op !== 'cancel') {
      this.frozen ||= consumeFault(faults, 'agentHangs');
      if (!this.frozen && consumeFault(faults, 'agentOversizedFrame')) {
        return void this.stream.write(Buffer.of(0x7f, 0xff, 0xff, 0xff, 0, 0, 0, 0));
      }
    }
    if (this.frozen) return;
    if (op === 'cancel') return this.cancels.get(fields.target)?.();

    const stop = new AbortController();
    const notify = (notice: object): void => {
      if (this.cancels.has(id)) writeFrame(this.stream, { id, notice });
    };
    const job = { fields, signal: stop.signal, sent: false, notify };
    // The cancel of an input that has begun is answered once its fingers have lifted.
    let playing = false;
    this.cancels.set(id, () => {
      stop.abort();
      if (!playing) this.fail(job, undefined);
    });
    if (!INPUTS.includes(String(op))) return void this.answer(job, () => this.runQuery(job));
    const succeeded = this.inputs.then(() =>
      this.answer(job, async () => {
        stop.signal.throwIfAborted();
        playing = true;
        await this.runInput(job);
        const touched = op === 'touch' || op === 'gesture';
        return { ok: touched ? { displays: describeDisplays(this.phone) } : {} };
      }),
    );
    this.inputs = succeeded;
    this.lastInput = { id, succeeded };
  }

  /** A killed process cannot release fingers or keys, but the system frees UiAutomation. */
  end(killed: boolean): void {
    // Requests that had arrived but not begun are dropped.
    this.frozen = true;
    if (killed) for (const part of [this.touch, this.keys]) part.discardState();
    for (const cancel of this.cancels.values()) cancel();
    this.touch.releaseAll();
    this.keys.releaseAll();
    this.automation.release();
    this.mirrors.close();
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
    let { code, message } = new RequestError('AGENT_FAILED', String(error));
    if (signal.aborted) [code, message] = ['CANCELLED', 'the request was cancelled'];
    else if (error instanceof RequestError) ({ code, message } = error);
    if (this.cancels.delete(id)) writeFrame(this.stream, { id, error: { code, message, sent } });
  }

  private async runQuery(job: Job): Promise<Reply> {
    const { automation, reader, lastInput } = this;
    const { fields } = job;
    switch (fields.op) {
      case 'hello': {
        automation.idleMs = numberIn(fields, 'idleMs', 0, MAX_DURATION_MS);
        const faults = { tree: this.tryAcquireAutomation() };
        return { ok: { protocol: PROTOCOL, api: this.phone.api, faults } };
      }
      case 'displays':
        return { ok: { displays: describeDisplays(this.phone) } };
      case 'read':
        if (lastInput && lastInput.id === fields.after && !(await lastInput.succeeded)) {
          throw new RequestError('CANCELLED', 'the input before the read failed');
        }
        job.signal.throwIfAborted();
        return reader.read(job, () => fields.after !== undefined && this.lastInput !== lastInput);
      case 'frame':
        return this.frames.frame(job);
      case 'patches':
        return this.frames.patches(job);
      case 'locateText':
        automation.acquire();
        return { ok: { characters: await characterBounds(this.phone, fields) } };
      case 'getClipboard': {
        const text = this.phone.clips.getPrimaryClip();
        if (text !== undefined) return { ok: { text } };
        throw new RequestError(
          'UNSUPPORTED',
          'the clipboard cannot be read, as when the device is locked',
        );
      }
      case 'releaseAutomation':
        automation.release();
        return { ok: {} };
      default:
        throw new RequestError('UNSUPPORTED', `the agent has no ${String(fields.op)}`);
    }
  }

  /** Takes the UiAutomation connection if it is free, and returns the error if not. */
  private tryAcquireAutomation(): object | undefined {
    try {
      this.automation.acquire();
      return undefined;
    } catch (error) {
      if (!(error instanceof RequestError)) throw error;
      return { code: error.code, message: error.message };
    }
  }

  private type(fields: Fields): void {
    const { phone } = this;
    const text = applyTextFaults(phone.faults, textIn(fields, 'text'));
    phone.keys.type(displayIn(phone, fields), text);
  }

  private async runInput(job: Job): Promise<void> {
    const { phone, touch, keys } = this;
    const { fields } = job;
    const { op } = fields;
    if (fields.watch === true) this.tryAcquireAutomation();
    if (phone.realistic) {
      if (fields.watch === true) await this.pictures.beforeInput();
      await pause(phone.timings.agentTapMs, undefined, { signal: job.signal });
    }
    if (INJECTING.includes(String(op)) && consumeFault(phone.faults, 'inputDenied')) {
      throw new RequestError('INPUT_DENIED', INPUT_DENIED);
    }
    if (op === 'touch') touch.inject(job);
    else if (op === 'key') await keys.key(job);
    else if (op === 'axes') keys.axes(job);
    else if (op === 'text') this.type(fields);
    else if (op === 'setClipboard')
      phone.clips.setPrimaryClip(textIn(fields, 'text'), { suppressOverlay: true });
    else if (op === 'gesture') {
      await touch.play(job, () => {
        if (consumeFault(phone.faults, 'agentDiesMidGesture')) this.crash();
        job.signal.throwIfAborted();
      });
    } else if (op === 'erase') {
      const display = displayIn(phone, fields);
      for (const action of ['down', 'up'] as const) {
        phone.keys.inject(display, { action, key: 'A', source: 'keyboard', meta: META.CTRL });
      }
      phone.keys.press('DEL', display);
    } else {
      touch.releaseAll();
      keys.releaseAll();
    }
  }
}
