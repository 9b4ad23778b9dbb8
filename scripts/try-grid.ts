// Runs the web suite in parallel through a real Selenium Grid, on Chromium and chromedriver from PATH.
// Usage: node scripts/try-grid.ts [folder with the Grid's jars]. Without one, Maven fetches them.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { freePort } from './private-adb.ts';
import { ask, runSuite, scratch, startServer } from './servers.ts';
import { servePages, WEB_SUITE } from './web-pages.ts';

const VERSION = '4.47.0';
const SESSIONS = 3;

function fetchGrid(): string {
  const artifact = `<groupId>org.seleniumhq.selenium</groupId><artifactId>selenium-grid</artifactId><version>${VERSION}</version>`;
  const own =
    '<modelVersion>4.0.0</modelVersion><groupId>x</groupId><artifactId>x</artifactId><version>1</version>';
  writeFileSync(
    join(scratch, 'pom.xml'),
    `<project>${own}<dependencies><dependency>${artifact}</dependency></dependencies></project>`,
  );
  execFileSync('mvn', ['-B', '-q', 'dependency:copy-dependencies', '-DoutputDirectory=lib'], {
    cwd: scratch,
    stdio: 'inherit',
  });
  return join(scratch, 'lib');
}

const jars = join(process.argv[2] ?? fetchGrid(), '*');
const port = await freePort();
const url = `http://127.0.0.1:${port}`;
const chromedriver = execFileSync('which', ['chromedriver'], { encoding: 'utf8' }).trim();
const config = join(scratch, 'grid.toml');
writeFileSync(
  config,
  `[server]
host = "127.0.0.1"
port = ${port}
[node]
detect-drivers = false
selenium-manager = false
override-max-sessions = true
max-sessions = ${SESSIONS}
[[node.driver-configuration]]
display-name = "Chromium"
max-sessions = ${SESSIONS}
webdriver-executable = ${JSON.stringify(chromedriver)}
stereotype = '{"browserName": "chrome"}'
`,
);
const grid = ['-cp', jars, 'org.openqa.selenium.grid.Main', 'standalone', '--config', config];
await startServer(url, 'java', grid, { SE_AVOID_STATS: 'true', SE_OFFLINE: 'true' });

async function sessionsOpen(): Promise<number> {
  const { nodes } = await ask<{ nodes: { slots: { session: unknown }[] }[] }>(`${url}/status`);
  return nodes.flatMap(({ slots }) => slots).filter(({ session }) => session).length;
}

const pages = await servePages();
const args = [
  '--enable-unsafe-swiftshader',
  '--disable-background-networking',
  '--disable-component-update',
  '--disable-sync',
  '--disable-quic',
  ...(process.getuid?.() === 0 ? ['--no-sandbox'] : []),
];
const capabilities = {
  browserURL: pages.url,
  headless: true,
  viewport: { width: 1280, height: 800 },
  'goog:chromeOptions': { args },
};
let most = 0;
const watch = setInterval(
  () => void sessionsOpen().then((open) => (most = Math.max(most, open))),
  500,
);
const code = await runSuite(
  WEB_SUITE,
  '--url',
  url,
  '--capabilities',
  JSON.stringify(capabilities),
  '--sessions',
  String(SESSIONS),
);
clearInterval(watch);
pages.close();
const left = await sessionsOpen();
console.log(`The Grid held ${most} sessions at once, and ${left} afterwards.`);
assert.deepEqual({ code, most, left }, { code: 0, most: SESSIONS, left: 0 });
