// Writes Maestro flows to a temporary folder, and runs them on the simulator.
import { mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { scratch, serve } from './harness.ts';

export const DEMO = 'dev.thumbwright.demo';

/** A flow's text. `commands` and `header` are lines of YAML. */
export const flow = (commands, header = '', appId = DEMO) =>
  `appId: ${appId}\n${header && `${header.trim()}\n`}---\n${commands.trim()}\n`;

/** Writes `files`, from a path to its content, and gives the folder. */
export function writeFiles(files, folder = scratch()) {
  for (const [path, content] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), content);
  }
  return folder;
}

/** Every file under a folder, from its path to its text. */
export function readFiles(folder) {
  const entries = readdirSync(folder, { recursive: true, withFileTypes: true });
  const paths = entries
    .filter((each) => each.isFile())
    .map((each) => join(each.parentPath, each.name));
  return Object.fromEntries(paths.map((path) => [path, readFileSync(path, 'utf8')]));
}

/**
 * `serve()` with the suite profile and a host root. Its `run(files, args)` takes a flow's commands,
 * or the files of a workspace, and gives the reply of run_suite with its `cases` and all their `steps`.
 */
export async function flowServer({ flags = [], ...options } = {}) {
  const root = scratch();
  const all = ['--profiles', 'suite', '--host-root', root, '--structured', ...flags];
  const server = await serve({ ...options, flags: all });
  let runs = 0;
  async function run(files, { path = '', ...args } = {}) {
    const given = typeof files === 'string' ? { 'flow.yaml': flow(files) } : files;
    const folder = writeFiles(given, join(root, `run${++runs}`));
    const reply = await server.call('run_suite', {
      path: join(folder, path),
      screenshots: 'none',
      ...args,
    });
    const cases = reply.structuredContent?.data.cases ?? [];
    const report = (name) => readFileSync(join(folder, path, 'execution_output', name), 'utf8');
    return { ...reply, folder, cases, steps: cases.flatMap(({ steps }) => steps), report };
  }
  return { ...server, root, run };
}
