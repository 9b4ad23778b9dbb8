import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { findProgram } from '../packages/core/src/find-program.ts';

/** What some tests need from outside. Guard them with `describe.skipIf(!needs.adb)`. */
export const needs = {
  adb: findProgram('adb'),
  mksh: findProgram('mksh'),
  toybox: findProgram('toybox'),
  sqlite3: findProgram('sqlite3'),
  ffmpeg: findProgram('ffmpeg'),
  chromium: findProgram('chromium') ?? findProgram('google-chrome'),
  chromedriver: findProgram('chromedriver'),
  openssl: findProgram('openssl'),
  java: findProgram('java'),
  javac: findProgram('javac'),
  mvn: findProgram('mvn'),
  // The script of BSD and macOS takes other arguments.
  script: process.platform === 'linux' ? findProgram('script') : undefined,
  corpus: process.env.CORPUS_DIR || undefined,
};

export const corpusPath = (...parts: string[]) => join(needs.corpus ?? '', ...parts);

export const corpusFile = (...parts: string[]) => readFileSync(corpusPath(...parts));

/** Empty without a corpus, so that it can feed `test.each` in a skipped suite. */
export const corpusNames = (folder: string, ending = '') =>
  needs.corpus ? readdirSync(corpusPath(folder)).filter((name) => name.endsWith(ending)) : [];
