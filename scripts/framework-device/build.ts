// Fetches and compiles the framework device's JVM side, and converts APKs for it.
import { existsSync } from 'node:fs';
import * as fs from 'node:fs/promises';
import { basename, delimiter, dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { cached, filesIn, run, SHORT_JVM } from './build-tools.ts';

const HOST = fileURLToPath(new URL('host', import.meta.url));
const POM = join(HOST, 'pom.xml');
const AGENT = fileURLToPath(
  new URL('../../packages/android-agent/java/src/main/java', import.meta.url),
);

export interface Host {
  classPath: string[];
  /** The folder of the Android jar that Robolectric runs. */
  frameworkFolder: string;
  agentClasses: string;
}

/** An app as the JVM runs it: an APK for its manifest and resources, and jars for its code. */
export interface App {
  apk: string;
  classPath: string[];
}

const isFramework = (jar: string): boolean => basename(jar).startsWith('android-all');
const isInstrumented = (jar: string): boolean => basename(jar).includes('all-instrumented');

export async function buildHost(): Promise<Host> {
  const jars = await fetchLibraries();
  const libraries = jars.filter((jar) => !isInstrumented(jar));
  const compile = async (name: string, folder: string): Promise<string> => {
    const sources = await filesIn(folder, '.java');
    return cached(name, [POM, ...sources], (work, out) =>
      run(work, 'javac', [
        ...SHORT_JVM.map((flag) => `-J${flag}`),
        '--release',
        '17',
        '-proc:none',
        '-encoding',
        'UTF-8',
        '-d',
        out,
        '-cp',
        libraries.join(delimiter),
        ...sources,
      ]),
    );
  };
  const [host, agentClasses] = await Promise.all([compile('host', HOST), compile('agent', AGENT)]);
  const frameworkFolder = dirname(jars.find(isInstrumented) ?? '');
  return { classPath: [host, ...libraries], frameworkFolder, agentClasses };
}

/** Turns an APK's dex into JVM classes. ApiDemos takes about 15 seconds, the first time. */
export async function convertApk(apk: string): Promise<App> {
  const tools = (await fetchLibraries()).filter((jar) => !isFramework(jar));
  const folder = await cached('app', [POM, apk], async (work, out) => {
    await fs.copyFile(apk, join(out, 'base.apk'));
    await run(out, 'java', [
      ...SHORT_JVM,
      '-Xss16m',
      '-cp',
      tools.join(delimiter),
      'com.googlecode.dex2jar.tools.Dex2jarCmd',
      '--output',
      'classes.jar',
      'base.apk',
      '--exception-file',
      join(work, 'errors.zip'),
    ]);
    // dex2jar exits with 0 whatever went wrong.
    if (!existsSync(join(out, 'classes.jar'))) {
      throw new Error(`${apk} has no code that can be read. Give the base APK of an app.`);
    }
  });
  return { apk: join(folder, 'base.apk'), classPath: [join(folder, 'classes.jar')] };
}

async function fetchLibraries(): Promise<string[]> {
  const folder = await cached('libraries', [POM], async (work, out) => {
    await fs.copyFile(POM, join(work, 'pom.xml'));
    const goal = ['dependency:copy-dependencies', `-DoutputDirectory=${out}`];
    await run(work, 'mvn', ['--batch-mode', '--quiet', ...goal]);
    // An Android archive cannot go on a class path, but the jar in it can.
    for (const aar of await filesIn(out, '.aar')) {
      await run(work, 'jar', ['--extract', '--file', aar, 'classes.jar']);
      await fs.rename(join(work, 'classes.jar'), aar.replace(/aar$/, 'jar'));
    }
  });
  return filesIn(folder, '.jar');
}
