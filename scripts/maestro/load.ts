// Loads every flow and workspace in a checkout of Maestro, and compares the outcome with what
// Maestro's own tests expect. It exits with 1 if under 95% of the valid Android flows load, if a
// faulty one loads, or if a workspace chooses other flows than Maestro does.
// Usage: pnpm build && pnpm exec node scripts/maestro/load.ts CHECKOUT
import { cpSync, existsSync, mkdtempSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { basename, join, relative, resolve } from 'node:path';
import { asError } from '@thumbwright/core';
import { loadProject, loadWorkspace, openHost } from '@thumbwright/suite';

const REQUIRED_SHARE = 0.95;
const RESOURCES = 'maestro-orchestra/src/test/resources';
const FLOW = /^(maestro-[^/]+\/src\/test|e2e)\/.*\.ya?ml$/;
/** Its tests expect these, and no other flows, to be refused before they run. */
const FAULTY = /\/workspaces\/e\d[^/]*/;

const [given] = process.argv.slice(2);
if (!given || !existsSync(join(given, RESOURCES))) {
  console.error('Usage: pnpm exec node scripts/maestro/load.ts CHECKOUT_OF_MAESTRO');
  process.exit(2);
}
const checkout = resolve(given);

type Options = Parameters<typeof loadWorkspace>[2];
type Outcome = { files: string[]; causes?: undefined } | { causes: string[] };

const paths = readdirSync(checkout, { recursive: true, encoding: 'utf8' }).sort();
const read = (path: string): string =>
  existsSync(resolve(checkout, path)) ? readFileSync(resolve(checkout, path), 'utf8') : '';
const quotedIn = (code = ''): string[] =>
  Array.from(code.matchAll(/"(.*?)"/g), ([, text = '']) => text);

async function load(path: string, options: Options = {}): Promise<Outcome> {
  try {
    const workspace = await loadWorkspace([resolve(checkout, path)], openHost({}), options);
    if (!workspace) return { causes: ['not taken for a flow'] };
    const flows = [...workspace.ordered, ...workspace.others];
    return { files: flows.map(({ at }) => join(workspace.root, at.file)) };
  } catch (thrown) {
    const { code, message, details } = asError(thrown);
    if (code === 'INTERNAL' || details.join().includes('report this as a bug')) throw thrown;
    return {
      causes: details.length > 0 ? details.filter((line) => !line.startsWith('note:')) : [message],
    };
  }
}

async function tryFlows(): Promise<boolean> {
  const flows = paths.filter(
    (file) => FLOW.test(file) && !FAULTY.test(file) && /^---/m.test(read(file)),
  );
  const others = { web: 0, iOS: 0 };
  let [valid, loaded] = [0, 0];
  for (const file of flows) {
    if (/^url:/m.test(read(file))) others.web++;
    else if (/(^|[/_-])ios[/_.-]|swiftui/i.test(file)) others.iOS++;
    else {
      const { causes } = await load(file);
      valid++;
      if (causes) console.log(`not loaded: ${file}\n    ${causes.join('\n    ')}`);
      else loaded++;
    }
  }
  const share = `${((100 * loaded) / valid).toFixed(1)}%`;
  console.log(
    `${loaded} of ${valid} Android flows load (${share}). Left aside: ${others.web} web flows and ${others.iOS} for iOS.\n`,
  );
  return loaded >= valid * REQUIRED_SHARE;
}

/** Each is tried from a copy, as Maestro's test does, so that it cannot reach its neighbours. */
async function tryFaultyWorkspaces(): Promise<boolean> {
  const cases = paths.filter((path) => FAULTY.test(path) && /^e\d+_[^.]+$/.test(basename(path)));
  let refused = 0;
  for (const folder of cases) {
    const copy = mkdtempSync(join(tmpdir(), 'thumbwright-maestro-'));
    cpSync(join(checkout, folder), copy, { recursive: true });
    const lines = (name: string): string[] => read(join(copy, name)).split('\n').filter(Boolean);
    const tags = { includeTags: lines('includeTags.txt'), excludeTags: lines('excludeTags.txt') };
    const path = join(copy, 'workspace', ...lines('singleFlow.txt'));
    let { causes } = await load(path, tags);
    // What is not Maestro's at all goes on to the loader of keyword suites.
    if (causes?.[0] === 'not taken for a flow')
      causes = await loadProject(path, openHost({})).then(
        () => undefined,
        (error: unknown) => [asError(error).details[0] ?? asError(error).message],
      );
    rmSync(copy, { recursive: true });
    console.log(`${basename(folder)}: ${causes ? `refused: ${causes[0]}` : 'LOADED'}`);
    if (causes) refused++;
  }
  console.log(`${refused} of ${cases.length} faulty workspaces are refused.\n`);
  return refused > 0 && refused === cases.length;
}

/** The planner's tests that give one path, as a run does. */
async function tryPlans(): Promise<boolean> {
  const inResources = (path: string): string => join(checkout, RESOURCES, path);
  let [tried, same] = [0, 0];
  const source = paths
    .filter((path) => path.endsWith('/WorkspaceExecutionPlannerTest.kt'))
    .map(read);
  for (const test of source.join().split('@Test').slice(1)) {
    const argument = (name: string): string[] =>
      quotedIn(new RegExp(`${name} = \\w+\\(([^)]*)`).exec(test)?.[1]);
    const [input, ...more] = argument('input');
    const expected = quotedIn(test.split('assertThat').slice(1).join()).filter((text) =>
      /^\/workspaces\/.*\.ya?ml$/.test(text),
    );
    if (!input || more.length > 0 || expected.length === 0) continue;
    const config = argument('config').map(inResources)[0];
    const outcome = await load(inResources(input), {
      includeTags: argument('includeTags'),
      excludeTags: argument('excludeTags'),
      config,
    });
    tried++;
    const got = outcome.causes ?? outcome.files;
    if (got.toSorted().join() === expected.map(inResources).toSorted().join()) same++;
    else
      console.log(
        `${input} gives: ${got.map((each) => (outcome.causes ? each : relative(checkout, each))).join(', ')}`,
      );
  }
  console.log(`${same} of ${tried} valid workspaces choose the flows that Maestro's tests expect.`);
  return same > 0 && same === tried;
}

const results = [await tryFlows(), await tryFaultyWorkspaces(), await tryPlans()];
process.exitCode = results.every(Boolean) ? 0 : 1;
