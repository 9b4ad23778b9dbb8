import { Queue, quote, ThumbwrightError } from '@thumbwright/core';
import {
  answerRequest,
  Catalogue,
  describeAnswer,
  Dispatcher,
  recordPersonInput,
  type Host,
} from '@thumbwright/runtime';
import { consoleProfile } from '@thumbwright/tools/console';
import { core } from '@thumbwright/tools/core';
import type { Grant } from '../tokens.ts';
import { leaseOf } from './dashboard.ts';
import { timesFor } from './heartbeat.ts';
import { InputQueue, tooLate } from './input-queue.ts';
import type { Command, DisplayAddress } from './protocol.ts';

interface Takeover {
  /** Hands it back when the person has walked away. */
  idle: NodeJS.Timeout;
  unmark: () => Promise<void>;
}

/** What the person in one tab does. All of it goes through a session, so it is traced and audited. */
export class Operator {
  /** Called when a take-over begins or ends. */
  onChange?: () => void;
  readonly #host: Host;
  readonly #grant: Grant;
  readonly #cannotApprove: string | undefined;
  readonly #lateMs: number;
  readonly #dispatcher: Dispatcher;
  readonly #input: InputQueue;
  readonly #taken = new Map<string, Takeover>();
  /** The devices that went back because the person did nothing. */
  readonly #idled = new Set<string>();
  /** Orders commands, so that input comes after its take-over and before the hand-back. */
  readonly #turns = new Queue();
  readonly #closing = new AbortController();

  constructor(host: Host, grant: Grant, cannotApprove: string | undefined) {
    this.#host = host;
    this.#grant = grant;
    this.#cannotApprove = cannotApprove;
    this.#lateMs = timesFor(host.settings.consoleTimeoutMs).lateMs;
    const session = host.open({
      name: grant.name,
      operator: true,
      devices: grant.devices,
      // --no-points and --allow-app are meant for agents. --read-only holds for people too.
      policy: { points: true, allowApps: [] },
    });
    this.#dispatcher = new Dispatcher(session, new Catalogue([core, consoleProfile], ['console']));
    this.#input = new InputQueue(this.#dispatcher, {
      lateMs: this.#lateMs,
      onSent: (place) =>
        recordPersonInput(host.settings.home, grant.name, place).catch(
          session.options.onStorageError,
        ),
    });
  }

  /** A token that is kept to some devices sees nothing that names none. */
  maySee(device = ''): boolean {
    return this.#grant.devices?.includes(device) ?? true;
  }

  has(device: string): boolean {
    return this.#taken.has(device);
  }

  ended(device: string): 'idle' | undefined {
    return this.#idled.has(device) ? 'idle' : undefined;
  }

  /** `at` is when the person gave it. Returns a message for them, if the outcome cannot be seen. */
  async run(command: Command, at: number): Promise<string | undefined> {
    const isLate = (): boolean => performance.now() - at > this.#lateMs;
    switch (command.type) {
      case 'answer':
        if (isLate()) throw tooLate('your answer');
        return this.#answer(command.approval, command.approve);
      case 'connect':
        if (isLate()) throw tooLate('your request');
        return this.#connect(command.address, command.code);
      case 'read':
        await this.#read(command);
        break;
      case 'take':
        await this.#inTurn(() =>
          isLate() ? Promise.reject(tooLate('your request')) : this.#take(command.device),
        );
        break;
      case 'give':
        await this.#inTurn(() => this.#give(command.device));
        break;
      default: {
        const { sent } = await this.#inTurn(async () => {
          // The rest of a touch takes no device: it was refused, or a hand-back has ended it.
          const continues = command.type === 'touch' && command.action !== 'down';
          if (continues && !this.has(command.device) && !isLate()) return {};
          // Late input takes no device. The queue drops it, and cancels the touch that it is part of.
          if (!isLate()) await this.#takeIfFree(command.device);
          return { sent: this.#input.send(command, at) };
        });
        await sent;
      }
    }
    return undefined;
  }

  /** Lifts the person's finger and drops their waiting input, but hands nothing back. */
  letGo(): void {
    this.#input.letGo();
  }

  /** Lifts the person's finger, and hands back all that was taken. */
  async close(): Promise<void> {
    this.#closing.abort();
    this.#input.letGo();
    await this.#turns.run(() => Promise.allSettled([...this.#taken.keys()].map(this.#release)));
    await this.#dispatcher.session.close();
  }

  #inTurn<T>(work: () => Promise<T>): Promise<T> {
    return this.#turns.run(work, this.#closing.signal);
  }

  async #takeIfFree(device: string): Promise<void> {
    if (this.#taken.get(device)?.idle.refresh()) return;
    await this.#refuseIfHeld(device);
    await this.#take(device);
  }

  async #take(device: string): Promise<void> {
    if (this.has(device)) return;
    const { takeovers, leases, policy, settings } = this.#host;
    if (policy.readOnly) {
      const hint = 'Start the server without it to take a device over.';
      throw new ThumbwrightError('POLICY_DENIED', '--read-only is set', hint);
    }
    await this.#checkKnown(device);
    const unmark = await takeovers.mark(device, this.#grant.name);
    await leases.takeOver(device, this.#dispatcher.session.leased).catch(async (error: unknown) => {
      await unmark();
      throw error;
    });
    const idle = setTimeout(() => {
      this.#idled.add(device);
      this.#inTurn(() => this.#give(device)).catch(() => undefined);
    }, settings.leaseIdleMs).unref();
    this.#taken.set(device, { idle, unmark });
    this.#idled.delete(device);
    this.onChange?.();
  }

  async #give(device: string): Promise<void> {
    await this.#input.drained();
    await this.#release(device);
  }

  readonly #release = async (device: string): Promise<void> => {
    const taken = this.#taken.get(device);
    if (!taken) return;
    clearTimeout(taken.idle);
    await this.#host.leases.handBack(device);
    await taken.unmark();
    this.#taken.delete(device);
    this.#input.forget(device);
    this.onChange?.();
  };

  async #checkKnown(device: string): Promise<void> {
    const android = await this.#host.connection.android();
    const id = await android.select(device, this.#closing.signal, this.#grant.devices);
    if (id === device) return;
    const cause = `${quote(device, 80)} is listed as ${quote(id, 80)}`;
    throw new ThumbwrightError('NO_DEVICE', cause, 'Choose it from the list.');
  }

  async #refuseIfHeld(device: string): Promise<void> {
    await this.#checkKnown(device);
    const { holder } = await leaseOf(this.#host, device);
    if (holder === undefined) return;
    throw new ThumbwrightError('DEVICE_BUSY', `${quote(holder)} is driving`, 'Take over first.');
  }

  /** The elements reach the page through `PublishedElements`, as an agent's do. */
  async #read({ device, display }: DisplayAddress): Promise<void> {
    if (!this.has(device)) await this.#refuseIfHeld(device);
    const { holder = '', heldElsewhere } = await leaseOf(this.#host, device);
    if (heldElsewhere) {
      const cause = `Android allows one reader of the screen, and that is ${quote(holder)}`;
      throw new ThumbwrightError('DEVICE_BUSY', cause, 'The overlay shows what it reads.');
    }
    const { error } = await this.#dispatcher.call('observe', { device, display });
    if (error) throw error;
  }

  async #connect(address: string, code: string | undefined): Promise<string> {
    const { error } = await this.#dispatcher.call('connect_device', { address, code });
    if (error) throw error;
    return code === undefined
      ? `Connected to ${address}.`
      : 'Paired. If it is not listed, enter the port from the Wireless debugging screen, and connect.';
  }

  async #answer(id: string, approve: boolean): Promise<string> {
    if (this.#cannotApprove !== undefined) {
      const cause = 'this console cannot answer approvals';
      throw new ThumbwrightError('POLICY_DENIED', cause, this.#cannotApprove);
    }
    const { policy } = this.#host;
    const request = (await policy.approvals.pending()).find(
      (each) => each.id === id && this.maySee(each.device),
    );
    const answer = { approve, by: 'console', operator: this.#grant.name } as const;
    if (!request || !(await answerRequest(policy, request, answer)))
      throw await this.#unanswerable(id);
    return approve
      ? `Approved. The agent can make this call once within ${Math.round(request.lifeMs / 1000)} s.`
      : 'Denied. The agent is told in its next reply. If that was a mistake, have it repeat the call now and again in a minute.';
  }

  async #unanswerable(id: string): Promise<ThumbwrightError> {
    const first = await this.#host.policy.approvals.answerTo(id);
    if (first && this.maySee(first.device)) {
      const cause = `that request has an answer already: ${describeAnswer(first)}`;
      return new ThumbwrightError('NOT_FOUND', cause, 'That answer stands.');
    }
    const cause = 'that request has expired, or someone else has answered it';
    return new ThumbwrightError('NOT_FOUND', cause, 'The timeline shows any answer.');
  }
}
