// Runs the MCP conformance suite against a rig. conformance.yaml says what does not apply, and why.
// Usage: pnpm conformance   (it needs an npm registry)
import { spawnSync } from 'node:child_process';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { startRig } from './rig.ts';

const SUITE = '@modelcontextprotocol/conformance@0.1.16';
const EXPECTED = fileURLToPath(new URL('conformance.yaml', import.meta.url));

const home = mkdtempSync(join(tmpdir(), 'thumbwright-conformance-'));
const rig = await startRig(home, ['--simulator', '--profile', 'all']);
const flags = ['--url', `${rig.url}/mcp`, '--suite', 'all', '--expected-failures', EXPECTED];
const { status } = spawnSync('npx', ['-y', SUITE, 'server', ...flags], {
  cwd: home,
  stdio: 'inherit',
});
await rig.stop();
rmSync(home, { recursive: true, force: true });
process.exitCode = status ?? 1;
