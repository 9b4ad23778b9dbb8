// The assertions of Maestro's tests, with their meaning there, on what a run here gave.
import { isDeepStrictEqual } from 'node:util';
import { describe, isInput, isSame, type DeviceEvent } from './device-events.ts';
import { named, type Members } from './kotlin.ts';

export interface Observed {
  events: DeviceEvent[];
  /** What was typed and not erased. */
  text: string;
  logs: string[];
  dark: boolean;
  /** The files that the run wrote, by path. */
  files: Map<string, Buffer>;
}

export interface Findings {
  differences: string[];
  /** The events that the test expects to be sent. */
  expected: DeviceEvent[];
}

const json = (value: unknown): string => JSON.stringify(value);

/** The members of a test's `driver`, and the names that it asserts with. They fill `findings`. */
export function assertionsOn(
  observed: Observed,
  findings: Findings,
): { driver: Members; names: Members } {
  const { events } = observed;
  const check = (holds: boolean, difference: string): void => {
    if (!holds) findings.differences.push(difference);
  };
  const countOf = (event: DeviceEvent): number => events.filter((one) => isSame(event, one)).length;
  const assertEventCount = (event: DeviceEvent, count: number): void => {
    if (count > 0) findings.expected.push(event);
    check(
      countOf(event) === count,
      `${describe(event)} came ${countOf(event)} times, not ${count}`,
    );
  };
  const assertEqual = (actual: unknown, expected: unknown): void =>
    check(isDeepStrictEqual(actual, expected), `${json(actual)} is not ${json(expected)}`);

  const driver = {
    /** As in Maestro, other events may come between these. */
    assertEvents(list: (DeviceEvent | undefined)[]) {
      let from = 0;
      for (const event of list.filter((one) => one !== undefined)) {
        findings.expected.push(event);
        const at = events.findIndex((one, index) => index >= from && isSame(event, one));
        check(at >= 0, `no ${describe(event)} in its turn`);
        if (at >= 0) from = at + 1;
      }
    },
    assertHasEvent(event: DeviceEvent) {
      findings.expected.push(event);
      check(countOf(event) > 0, `no ${describe(event)}`);
    },
    assertEventCount: named('event expectedCount', assertEventCount),
    assertNoEvent: (event: DeviceEvent) => assertEventCount(event, 0),
    assertNoInteraction: () => check(!events.some(isInput), 'the device should receive nothing'),
    assertCurrentTextInput(text: string) {
      if (text !== '') findings.expected.push({ kind: 'text', text });
      assertEqual(observed.text, text);
    },
    isDarkModeEnabled: () => observed.dark,
  };

  const contentOf = (name: string): Buffer | undefined =>
    [...observed.files].find(([path]) => path.endsWith(`/${name}`))?.[1];
  const names = {
    receivedLogs: observed.logs,
    assert: (holds: boolean) => check(holds, 'a file is missing, or has another size'),
    assertThat: (actual: unknown) => ({
      isTrue: () => assertEqual(actual, true),
      isEmpty: () => assertEqual(actual, []),
      containsExactly: (...expected: unknown[]) => ({
        inOrder: () => assertEqual(actual, expected),
      }),
    }),
    File: (name: string) => ({ name, exists: () => contentOf(name) !== undefined }),
    ImageIO: {
      read({ name }: { name: string }) {
        const png = contentOf(name);
        return { width: png?.readUInt32BE(16), height: png?.readUInt32BE(20) };
      },
    },
  };
  return { driver, names };
}
