import { availableParallelism } from 'node:os';
import { resolve } from 'node:path';
import { fileURLToPath } from 'node:url';
import { defineConfig } from 'vitest/config';
import { BaseSequencer, type TestSpecification } from 'vitest/node';

const packages = fileURLToPath(new URL('packages', import.meta.url));
const PROXY_VARIABLES = 'http_proxy https_proxy no_proxy HTTP_PROXY HTTPS_PROXY NO_PROXY'.split(
  ' ',
);
const ON_FRAMEWORK_DEVICE = ['test/{framework-device,jobs,widgets}.test.ts'];

/**
 * With no earlier run to go by, vitest takes the largest files first. A small file that starts programs
 * can take minutes, though, and would run alone at the end. So the quick tests of libraries come last.
 */
class LibrariesLast extends BaseSequencer {
  override async sort(files: TestSpecification[]): Promise<TestSpecification[]> {
    const isLibrary = ({ moduleId }: TestSpecification): number =>
      Number(resolve(moduleId).startsWith(packages));
    return (await super.sort(files)).toSorted((a, b) => isLibrary(a) - isLibrary(b));
  }
}

export default defineConfig({
  resolve: {
    // Library tests run on the source. Tests of the apps start the built programs.
    alias: [
      {
        find: /^@thumbwright\/(android|tools)\/(.+)$/,
        replacement: `${packages}/$1/src/$2/index.ts`,
      },
      { find: /^@thumbwright\/([^/]+)$/, replacement: `${packages}/$1/src/index.ts` },
      { find: /^#testing$/, replacement: fileURLToPath(new URL('test/needs.ts', import.meta.url)) },
      {
        find: /^#harness$/,
        replacement: fileURLToPath(new URL('test/harness.ts', import.meta.url)),
      },
    ],
  },
  test: {
    globalSetup: 'test/announce-skips.ts',
    // No test downloads models, unless it asks to and names a hub of its own.
    // None runs the emulator of a real SDK.
    // None goes through the machine's proxy.
    env: {
      ...Object.fromEntries(PROXY_VARIABLES.map((name) => [name, ''])),
      THUMBWRIGHT_OFFLINE: '1',
      ANDROID_HOME: fileURLToPath(new URL('test/empty-sdk', import.meta.url)),
    },
    setupFiles: 'test/seed.ts',
    sequence: { sequencer: LibrariesLast },
    // V8 would otherwise collect a worker's whole heap after every few of the simulator's frames.
    execArgv: ['--external-memory-accounted-in-global-limit', '--initial-old-space-size=256'],
    projects: [
      {
        extends: true,
        test: {
          name: 'main',
          include: ['{packages,apps}/*/test/**/*.test.ts', 'test/**/*.test.ts'],
          exclude: ON_FRAMEWORK_DEVICE,
          // Tests spend much of their time waiting for a device, so there are more workers than cores.
          maxWorkers: 2 * availableParallelism(),
          sequence: { groupOrder: 2 },
        },
      },
      {
        extends: true,
        // These run first and alone, because their apps animate in real time.
        test: {
          name: 'framework',
          include: ON_FRAMEWORK_DEVICE,
          maxWorkers: availableParallelism() + 1,
          sequence: { groupOrder: 1 },
        },
      },
    ],
    // No test mocks a module, so a worker loads each once for all of its files.
    isolate: false,
    // Node runs the simulator's source itself. Its drawing is much slower after Vite's transform.
    server: { deps: { external: [/packages\/simulator\/src\//] } },
    testTimeout: 60_000,
    hookTimeout: 60_000,
  },
});
