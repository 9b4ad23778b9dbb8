// Reads the tests of Maestro's IntegrationTest.kt. Each sets a screen up, runs a flow, and asserts.
import { assertionsOn, type Findings, type Observed } from './assertions.ts';
import { eventNames, type Drivers } from './device-events.ts';
import { compile, named, NotComparable, tokensOf, type Lambda, type Members } from './kotlin.ts';
import { buildElement, LAYOUT_NAMES, type LayoutElement } from './layout.ts';

export interface KotlinTest {
  title: string;
  /** The flow's file without its extension. Some tests build their commands in Kotlin instead. */
  flow?: string;
  body: string;
}

export interface Scenario {
  layout: LayoutElement;
  apps: string[];
  env: Record<string, string>;
  serial?: string;
  /** The exception that the run should end in. */
  throws?: string;
  /** What the test's assertions find in a run of which nothing was observed. */
  unrun: Findings;
  judge(observed: Observed): Findings;
}

const LOGS = ',onCommandMetadataUpdate={_,metadata->receivedLogs+=metadata.logMessages}';
/** The ways to run a flow that leave its meaning alone, without white space. */
const PLAIN_RUNS = [
  'orchestra(it).runFlow(commands)',
  'assertThat(orchestra(it).runFlow(commands).success).isTrue()',
  `orchestra(it${LOGS}).runFlow(commands)`,
];
const RUN =
  /^(?:assertThrows<MaestroException\.(\w+)>\{(?:valresult=)?)?Maestro\(driver\)\.use\{runBlocking\{(.*?)\}\}(?:(?:assertThat\(result\.success\)\.isFalse\(\))?\})?$/;
/** Labels and the time allowed for a look-up change no event. */
const IMMATERIAL =
  /maestro=|metadata\.labeledCommand\?\.let\{receivedLogs\.add\(it\)\}|,\w*[lL]ookupTimeoutMs=\d+L|,(?=\))/g;
const NOTHING: Observed = { events: [], text: '', logs: [], dark: false, files: new Map() };

export function testsIn(source: string): KotlinTest[] {
  const functions = source.matchAll(/^ {4}fun `(.*)`\(\) \{$([^]*?)^ {4}\}$/gm);
  return Array.from(functions, ([, title = '', body = '']) => {
    const flow = /readCommands\(\s*(?:caseName = )?"(\w+)"/.exec(body)?.[1];
    return { title, flow, body };
  });
}

type Tokens = ReturnType<typeof tokensOf>;

function statementsOf(body: string): Tokens[] {
  const statements: Tokens[] = [];
  let depth = 0;
  for (const token of tokensOf(body)) {
    if (depth === 0 && token.startsLine && token.text !== '.') statements.push([]);
    statements.at(-1)?.push(token);
    if (/^[({]$/.test(token.text)) depth++;
    else if (/^[)}]$/.test(token.text)) depth--;
  }
  return statements;
}

const textOf = (tokens: Tokens = []): string => tokens.map(({ text }) => text).join('');

/** Throws `NotComparable` unless every statement of the test is understood. */
export function scenarioOf({ body }: KotlinTest, drivers: Drivers): Scenario {
  const statements = statementsOf(body).filter(
    (each) => textOf(each) !== 'valreceivedLogs=mutableListOf<String>()',
  );
  const runAt = statements.findIndex((each) => textOf(each).includes('.runFlow('));
  if (runAt < 0) throw new NotComparable('it runs no flow');
  const [, throws, run = ''] = RUN.exec(textOf(statements[runAt])) ?? [];
  if (!PLAIN_RUNS.includes(run.replace(IMMATERIAL, '').replace(/^Orchestra/, 'orchestra')))
    throw new NotComparable("it steers or inspects Maestro's runner from Kotlin");

  const given: Pick<Scenario, 'apps' | 'env' | 'serial'> = { apps: [], env: {} };
  const { width, height } = drivers;
  const names: Members = {
    ...LAYOUT_NAMES,
    ...eventNames(drivers),
    listOf: (...items: unknown[]) => items,
    emptyList: () => [],
    mapOf: (...pairs: [string, unknown][]) => Object.fromEntries(pairs),
    readCommands: named('caseName deviceId shardIndex', (_: string, second, shard: number = 0) => {
      if (typeof second === 'function') given.env = (second as Lambda)() as Scenario['env'];
      else given.serial = second as string | undefined;
      if (shard !== 0) throw new NotComparable('it runs as a later shard');
    }),
    driver: (builder: Lambda) => ({
      layout: buildElement(builder),
      addInstalledApp: (app: string) => given.apps.push(app),
      // On Android a point of the grid is a pixel.
      deviceInfo: () => ({ widthGrid: width, heightGrid: height, heightPixels: height }),
    }),
  };
  compile(statements.slice(0, runAt).flat())({ names });
  const driver = names.driver as Members & { layout: LayoutElement };

  const assertions = compile(statements.slice(runAt + 1).flat());
  function judge(observed: Observed): Findings {
    const findings: Findings = { differences: [], expected: [] };
    const own = assertionsOn(observed, findings);
    assertions({ names: { ...names, ...own.names, driver: { ...driver, ...own.driver } } });
    return findings;
  }
  return { ...given, layout: driver.layout, throws, unrun: judge(NOTHING), judge };
}
