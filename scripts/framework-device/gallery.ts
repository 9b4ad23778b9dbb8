// Builds the gallery app with a JDK and Maven alone, since the Android SDK is a large download.
import { existsSync } from 'node:fs';
import * as fs from 'node:fs/promises';
import { basename, delimiter, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { cached, filesIn, run, SHORT_JVM } from './build-tools.ts';

const PACKAGE = 'dev.thumbwright.gallery';
const SOURCE = fileURLToPath(new URL('gallery', import.meta.url));

interface Fetched {
  /** The folders of the unpacked AARs, in the order of libraries.txt. */
  aars: string[];
  /** The code of every library, by a file name that is unique. */
  jars: Map<string, string>;
  android: string;
  composePlugin: string;
  compilerPath: string[];
}

/** Gives an APK with the manifest and resources, and JVM jars with the code and its libraries. */
export async function buildGallery(): Promise<{ apk: string; classPath: string[] }> {
  const inputs = [fileURLToPath(import.meta.url), ...(await filesIn(SOURCE))];
  const built = await cached('gallery', inputs, build);
  return { apk: join(built, 'gallery.apk'), classPath: await filesIn(join(built, 'jars')) };
}

async function build(work: string, out: string): Promise<void> {
  await fs.mkdir(join(out, 'jars'));
  const fetched = await fetchArtifacts(work);
  for (const [name, jar] of fetched.jars) await fs.copyFile(jar, join(out, 'jars', name));
  await linkResources(work, fetched);
  await compileResourceIds(work, fetched);
  await compileKotlin(work, fetched);
}

async function fetchArtifacts(work: string): Promise<Fetched> {
  const libraries = (await fs.readFile(join(SOURCE, 'libraries.txt'), 'utf8'))
    .split(/\r?\n/)
    .filter((line) => line && !line.startsWith('#'))
    .map((line) => line.split(':'));
  await fs.writeFile(join(work, 'pom.xml'), await pomFor(libraries));
  await run(work, 'mvn', ['--batch-mode', '--quiet']);

  const artifacts = (await fs.readFile(join(work, 'artifacts.txt'), 'utf8')).split(delimiter);
  const artifact = (prefix: string): string => {
    const file = artifacts.find((path) => basename(path).startsWith(prefix));
    if (!file) throw new Error(`Maven did not fetch ${prefix}. Check ${join(SOURCE, 'pom.xml')}.`);
    return file;
  };
  const aars: string[] = [];
  const jars = new Map<string, string>();
  for (const [, name, version, type] of libraries) {
    const id = `${name}-${version}`;
    if (type === 'jar') {
      jars.set(`${id}.jar`, artifact(`${id}.jar`));
      continue;
    }
    const folder = join(work, 'aars', id);
    aars.push(folder);
    for (const jar of await filesIn(folder, '.jar')) {
      if (basename(jar) !== 'lint.jar') jars.set(`${id}-${basename(jar)}`, jar);
    }
  }
  const android = artifact('android-all-');
  return {
    aars,
    jars,
    android,
    composePlugin: artifact('kotlin-compose-compiler-plugin-'),
    compilerPath: artifacts.filter((path) => path.endsWith('.jar') && path !== android),
  };
}

async function pomFor(libraries: string[][]): Promise<string> {
  const dependencies = libraries.map(
    ([group, name, version, type]) =>
      `<dependency><groupId>${group}</groupId><artifactId>${name}</artifactId>` +
      `<version>${version}</version><type>${type}</type><exclusions><exclusion>` +
      '<groupId>*</groupId><artifactId>*</artifactId></exclusion></exclusions></dependency>',
  );
  const unzips = libraries.flatMap(([group, name, version, type]) =>
    type === 'aar' ? `<unzip src="\${${group}:${name}:aar}" dest="aars/${name}-${version}" />` : [],
  );
  return (await fs.readFile(join(SOURCE, 'pom.xml'), 'utf8'))
    .replace('<!-- each library -->', dependencies.join('\n'))
    .replace('<!-- unzip each AAR -->', unzips.join('\n'))
    .replaceAll('PLATFORM', process.platform === 'darwin' ? 'osx' : 'linux');
}

async function linkResources(work: string, { aars, android }: Fetched): Promise<void> {
  const aapt2 = join(work, 'aapt2', 'aapt2');
  await fs.chmod(aapt2, 0o755);
  const overlays: string[] = [];
  const folders = [...aars, SOURCE].map((folder) => join(folder, 'res')).filter(existsSync);
  for (const [index, folder] of folders.entries()) {
    await run(work, aapt2, ['compile', '--no-crunch', '--dir', folder, '-o', `res-${index}.zip`]);
    overlays.push('-R', `res-${index}.zip`);
  }
  await run(work, aapt2, [
    'link',
    '-I',
    android,
    '--manifest',
    join(SOURCE, 'AndroidManifest.xml'),
    '--auto-add-overlay',
    ...overlays,
    '--java',
    'java',
    '-o',
    'out/gallery.apk',
  ]);
}

/** Each library's R class inherits the app's ids, which compiles far faster than a copy for each. */
async function compileResourceIds(work: string, { aars }: Fetched): Promise<void> {
  const ours = join(work, 'java', ...PACKAGE.split('.'), 'R.java');
  const source = await fs.readFile(ours, 'utf8');
  await fs.writeFile(ours, source.replaceAll('static final class', 'static class'));
  const kinds = [...source.matchAll(/static final class (\w+)/g)].map(
    ([, kind]) => `public static class ${kind} extends ${PACKAGE}.R.${kind} {}`,
  );
  for (const aar of aars) {
    const manifest = await fs.readFile(join(aar, 'AndroidManifest.xml'), 'utf8');
    const name = /package="([\w.]+)"/.exec(manifest)?.[1];
    if (!name) throw new Error(`The manifest of ${basename(aar)} names no package.`);
    const folder = join(work, 'java', name);
    await fs.mkdir(folder, { recursive: true });
    await fs.writeFile(
      join(folder, 'R.java'),
      `package ${name}; public class R { ${kinds.join('\n')} }`,
    );
  }
  await run(work, 'javac', [
    ...SHORT_JVM.map((flag) => `-J${flag}`),
    '--release',
    '17',
    '-encoding',
    'UTF-8',
    '-d',
    'ids',
    ...(await filesIn(join(work, 'java'))),
  ]);
  await run(work, 'jar', ['--create', '--file', 'out/jars/resource-ids.jar', '-C', 'ids', '.']);
}

async function compileKotlin(work: string, fetched: Fetched): Promise<void> {
  const classPath = [fetched.android, ...(await filesIn(join(work, 'out', 'jars')))];
  await run(work, 'java', [
    ...SHORT_JVM,
    '-Xmx1g',
    '-cp',
    fetched.compilerPath.join(delimiter),
    'org.jetbrains.kotlin.cli.jvm.K2JVMCompiler',
    '-no-stdlib',
    '-no-reflect',
    '-jvm-target',
    '17',
    `-Xplugin=${fetched.composePlugin}`,
    // android-all keeps annotations that the SDK's stubs drop, such as findViewById's Nullable.
    '-Xnullability-annotations=@android.annotation:ignore',
    '-cp',
    classPath.join(delimiter),
    '-d',
    'out/jars/gallery.jar',
    join(SOURCE, 'src'),
  ]);
}
