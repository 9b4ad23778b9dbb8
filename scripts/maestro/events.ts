// Runs the flows of Maestro's IntegrationTest.kt unchanged, each on the screen that its test
// describes, and compares what the simulated device receives with the events that the test expects.
// It exits with 1 if under 60 flows that expect an event match.
// Usage: pnpm build && pnpm exec node scripts/maestro/events.ts CHECKOUT [--only REGEX] [--control]
//
// --control runs a flow that sends nothing in place of each one. It exits with 1 if a test that
// expects an event still matches, since that comparison could not fail.
import {
  cpSync,
  existsSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  rmSync,
  writeFileSync,
} from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { compare, type Outcome } from './events/compare.ts';
import type { Drivers } from './events/device-events.ts';
import { startServer } from './events/server.ts';
import { testsIn, type KotlinTest } from './events/tests.ts';

const REQUIRED = 60;
/** A look-up that is meant to fail waits 17 s, so several flows run at once. */
const SERVERS = 5;
const TESTS = 'maestro-test/src/test/kotlin/maestro/test/IntegrationTest.kt';
const FLOWS = 'maestro-test/src/test/resources';
const FAKE_DRIVER = 'maestro-test/src/main/kotlin/maestro/test/drivers/FakeDriver.kt';
const ANDROID_DRIVER = 'maestro-client/src/main/java/maestro/drivers/AndroidDriver.kt';
const IDLE_FLOW = 'appId: com.example.app\n---\n- assertNotVisible: No screen has this text\n';

const { values: flags, positionals } = parseArgs({
  allowPositionals: true,
  options: { only: { type: 'string', default: '' }, control: { type: 'boolean', default: false } },
});
const [checkout = ''] = positionals;
if (!checkout || !existsSync(join(checkout, TESTS))) {
  console.error('Usage: pnpm exec node scripts/maestro/events.ts CHECKOUT_OF_MAESTRO');
  process.exit(2);
}
const read = (path: string): string => readFileSync(join(checkout, path), 'utf8');

function readDrivers(): Drivers {
  const grid = (side: string): number =>
    Number(new RegExp(`${side}Grid = (\\d+)`).exec(read(FAKE_DRIVER))?.[1]);
  const keys = read(ANDROID_DRIVER).matchAll(/KeyCode\.(\w+) -> (\d+)/g);
  const keyCodes = Object.fromEntries(
    Array.from(keys, ([, name = '', code]) => [name, Number(code)]),
  );
  return { width: grid('width'), height: grid('height'), keyCodes };
}

async function compareAll(tests: KotlinTest[], root: string): Promise<Map<KotlinTest, Outcome>> {
  const drivers = readDrivers();
  const outcomes = new Map<KotlinTest, Outcome>();
  cpSync(join(checkout, FLOWS), join(root, 'flows'), { recursive: true });
  writeFileSync(join(root, 'idle.yaml'), IDLE_FLOW);
  const apps = [...new Set(read(TESTS).match(/(?<=addInstalledApp\(")[\w.]+(?=")/g))];
  const queue = tests.entries();
  async function work(name: string): Promise<void> {
    const server = await startServer(root, name, apps);
    try {
      for (const [at, test] of queue) {
        const path = join(root, flags.control ? 'idle.yaml' : `flows/${test.flow}.yaml`);
        const trial = { server, drivers, path, out: join(root, `out${at}`), serial: `device${at}` };
        outcomes.set(test, await compare(test, trial));
      }
    } finally {
      await server.close();
    }
  }
  const count = Math.min(SERVERS, tests.length);
  await Promise.all(Array.from({ length: count }, (_, at) => work(`home${at}`)));
  return outcomes;
}

/** A flow may have several tests. It matches if one can be compared and none differs. */
function outcomeOfFlow(outcomes: Outcome[]): Outcome {
  const has = (status: Outcome['status']): boolean => outcomes.some((one) => one.status === status);
  return {
    status: (['differs', 'matched'] as const).find(has) ?? 'not comparable',
    sends: outcomes.some(({ sends }) => sends),
    details: outcomes.flatMap(({ status, details }) =>
      status === 'not comparable' && outcomes.length > 1
        ? `one of its tests is left out: ${details.join()}`
        : details,
    ),
  };
}

const all = testsIn(read(TESTS));
const tests = all.filter(({ flow }) => flow !== undefined && new RegExp(flags.only).test(flow));
const root = mkdtempSync(join(tmpdir(), 'thumbwright-maestro-'));
const outcomes = await compareAll(tests, root).finally(() =>
  rmSync(root, { recursive: true, force: true, maxRetries: 5 }),
);

const flows = [...new Set(tests.flatMap(({ flow }) => flow ?? []))].sort().map((name) => {
  const own = tests.filter(({ flow }) => flow === name).flatMap((test) => outcomes.get(test) ?? []);
  return { name, ...outcomeOfFlow(own) };
});
for (const { name, status, sends, details } of flows) {
  const kind = status === 'not comparable' ? '' : sends ? ' (events)' : ' (outcome only)';
  console.log([`${name}: ${status}${kind}`, ...details].join('\n    '));
}

const count = (status: Outcome['status'], sends: boolean): number =>
  flows.filter((flow) => flow.status === status && flow.sends === sends).length;
const totals = (sends: boolean): string =>
  `${count('matched', sends)} match and ${count('differs', sends)} differ`;
console.log(`
Of ${flows.length} flows in ${tests.length} tests:
  that expect an event to be sent, ${totals(true)}
  that expect only a pass, a failure, a log or no input, ${totals(false)}
  ${count('not comparable', false)} cannot be compared
${all.filter(({ flow }) => flow === undefined).length} more tests have no flow file.`);
const untested = readdirSync(join(checkout, FLOWS)).filter(
  (name) => name.endsWith('.yaml') && !all.some(({ flow }) => name === `${flow}.yaml`),
);
console.log(`No test starts from these, most of which are subflows: ${untested.join(', ')}`);

const matched = count('matched', true);
const enough = flags.only
  ? count('differs', true) + count('differs', false) === 0
  : matched >= REQUIRED;
process.exitCode = (flags.control ? matched === 0 : enough) ? 0 : 1;
