import { needs } from './needs.ts';

const SKIPPED = {
  adb: 'tests through a real adb server (adb is not on PATH)',
  mksh: "quoting tests in Android's shell (mksh is not on PATH)",
  toybox: "scripts on Android's utilities (toybox is not on PATH)",
  sqlite3: "tests of apps' databases (sqlite3 is not on PATH)",
  ffmpeg: 'video and recording tests (ffmpeg is not on PATH)',
  chromium: 'tests in a real browser (chromium is not on PATH)',
  chromedriver: 'tests through WebDriver (chromedriver is not on PATH)',
  openssl: 'HTTPS through a proxy (openssl is not on PATH)',
  java: "tests of the agent's Java code and on the framework device (java is not on PATH)",
  javac: "tests of the agent's Java code and on the framework device (javac is not on PATH)",
  mvn: "tests of the agent's Java code and on the framework device (mvn is not on PATH)",
  script: "approval in a terminal (util-linux's script is not on PATH)",
  corpus: 'tests on real device output (CORPUS_DIR is not set)',
};

export default function announceSkips() {
  const missing = Object.keys(SKIPPED).filter((name) => !needs[name]);
  const tools = missing.filter((name) => name !== 'corpus');
  if (process.env.REQUIRE_TEST_TOOLS && tools.length > 0) {
    throw new Error(`REQUIRE_TEST_TOOLS is set, and these are missing: ${tools.join(', ')}`);
  }
  return () => {
    for (const name of missing) console.log(`Skipped: ${SKIPPED[name]}`);
  };
}
