import { execFile, spawn, type ChildProcess } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, mkdtempSync, readdirSync, rmSync } from 'node:fs';
import { connect } from 'node:net';
import { tmpdir } from 'node:os';
import { delimiter, join } from 'node:path';
import { createInterface } from 'node:readline';
import { fileURLToPath } from 'node:url';
import { promisify } from 'node:util';
import { Queue } from '@thumbwright/core';
import { afterAll, beforeAll, describe, expect } from 'vitest';
import { needs } from '#testing';
import { contract } from './contract.ts';
import { PATIENT, TOKEN, type Rig, type RigState } from './rig.ts';

const run = promisify(execFile);
const JAVA = fileURLToPath(new URL('../java', import.meta.url));
// Android's own org.json in 18 KB, which spares these tests the whole framework.
const JSON_ARTIFACT = 'com.vaadin.external.google:android-json:0.0.20131108.vaadin1';
const JSON_JAR = join(JAVA, 'target', 'android-json.jar');

function sources(kind: 'main' | 'test') {
  const folder = join(JAVA, 'src', kind, 'java', 'dev', 'thumbwright', 'agent');
  const names = readdirSync(folder).filter((name) => /(?<!Test)\.java$/.test(name));
  return names.map((name) => join(folder, name));
}

describe.skipIf(!needs.java || !needs.javac || !needs.mvn)("the agent's own code on a JVM", () => {
  const questions = new Queue();
  let classes: string;
  let host: ChildProcess;
  let answers: AsyncIterator<string>;

  beforeAll(async () => {
    if (!existsSync(JSON_JAR)) {
      const options = [
        `-Dartifact=${JSON_ARTIFACT}`,
        '-DoutputDirectory=target',
        '-Dmdep.stripVersion',
      ];
      await run(needs.mvn!, ['-B', '-q', 'dependency:copy', ...options], { cwd: JAVA });
    }
    classes = mkdtempSync(join(tmpdir(), 'agent-classes-'));
    const files = [...sources('main'), ...sources('test')];
    await run(needs.javac!, ['-encoding', 'UTF-8', '-cp', JSON_JAR, '-d', classes, ...files]);
    const classpath = [classes, JSON_JAR].join(delimiter);
    host = spawn(needs.java!, ['-cp', classpath, 'dev.thumbwright.agent.ContractHost'], {
      stdio: ['pipe', 'pipe', 'inherit'],
    });
    answers = createInterface(host.stdout!)[Symbol.asyncIterator]();
  }, 300_000);

  afterAll(async () => {
    if (host?.exitCode === null && host.stdin!.end()) await once(host, 'exit');
    if (classes) rmSync(classes, { recursive: true });
  });

  const ask = (line: string): Promise<RigState & { port: number; stuck: boolean }> =>
    questions.run(async () => {
      host.stdin!.write(`${line}\n`);
      return JSON.parse((await answers.next()).value);
    });

  contract(async (): Promise<Rig> => {
    const { port } = await ask(`start ${TOKEN}`);
    return {
      async open() {
        const socket = connect({ port, host: '127.0.0.1', noDelay: true });
        await once(socket, 'connect');
        return socket;
      },
      set: (name) => ask(`set ${name}`),
      // Its field always has the focus.
      focusField: async () => undefined,
      stuck: () => expect.poll(async () => (await ask('state')).stuck, PATIENT).toBe(true),
      state: () => ask('state'),
    };
  });
});
