import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { delimiter, join } from 'node:path';

function onPath(program: string): string | undefined {
  const name = process.platform === 'win32' ? `${program}.exe` : program;
  return (process.env.PATH ?? '')
    .split(delimiter)
    .map((folder) => join(folder, name))
    .find((path) => existsSync(path));
}

/** What some tests need from outside. Guard them with `describe.skipIf(!needs.adb)`. */
export const needs = {
  adb: onPath('adb'),
  mksh: onPath('mksh'),
  ffmpeg: onPath('ffmpeg'),
  chromium: onPath('chromium') ?? onPath('google-chrome'),
  chromedriver: onPath('chromedriver'),
  java: onPath('java'),
  javac: onPath('javac'),
  mvn: onPath('mvn'),
  // The script of BSD and macOS takes other arguments.
  script: process.platform === 'linux' ? onPath('script') : undefined,
  corpus: process.env.CORPUS_DIR || undefined,
};

export const corpusPath = (...parts: string[]) => join(needs.corpus ?? '', ...parts);

export const corpusFile = (...parts: string[]) => readFileSync(corpusPath(...parts));

/** Empty without a corpus, so that it can feed `test.each` in a skipped suite. */
export const corpusNames = (folder: string, ending = '') =>
  needs.corpus ? readdirSync(corpusPath(folder)).filter((name) => name.endsWith(ending)) : [];
