// Runs one of Maestro's tests on the product, and says how the outcome compares.
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, isInput, type Drivers } from './device-events.ts';
import { NotComparable } from './kotlin.ts';
import type { FlowServer, Ran } from './server.ts';
import { stage } from './stage.ts';
import { scenarioOf, type KotlinTest, type Scenario } from './tests.ts';

export interface Outcome {
  status: 'matched' | 'differs' | 'not comparable';
  /** Whether the test expects at least one event to be sent. */
  sends: boolean;
  details: string[];
}

export interface Trial {
  server: FlowServer;
  drivers: Drivers;
  /** The flow to run, and a new folder for what it writes. */
  path: string;
  out: string;
  serial: string;
}

/** The errors that stand for each of Maestro's exceptions. */
const CODES: Record<string, string[]> = {
  AssertionFailure: ['EXPECT_FAILED', 'NOT_FOUND'],
  ElementNotFound: ['NOT_FOUND'],
  UnableToLaunchApp: ['UNKNOWN_APP'],
};

function checkNeedsNoNetwork(path: string): void {
  const flow = readFileSync(path, 'utf8');
  const scripts = (flow.match(/[\w./-]+\.js\b/g) ?? []).map((name) => join(path, '..', name));
  const texts = scripts.filter(existsSync).map((script) => readFileSync(script, 'utf8'));
  if ([flow, ...texts].some((text) => /\bhttp\.\w+\(/.test(text)))
    throw new NotComparable('its script calls a server on the internet');
}

function endingDifferences({ throws }: Scenario, { text, result }: Ran): string[] {
  if (!result) return [`it was refused: ${text.replaceAll('\n', ' ')}`];
  const { status, error } = result;
  const ending = error ? `failed with ${error.code}: ${error.message}` : status;
  if (!throws) return status === 'passed' ? [] : [`it should pass, and ${ending}`];
  return CODES[throws]?.includes(error?.code ?? '') ? [] : [`it should throw ${throws}: ${ending}`];
}

async function run(test: KotlinTest, trial: Trial): Promise<Outcome> {
  const { server, drivers, path, out } = trial;
  const scenario = scenarioOf(test, drivers);
  checkNeedsNoNetwork(path);
  const [, app = ''] = /^appId: *(\S+)/m.exec(readFileSync(path, 'utf8')) ?? [];
  const { device, recorder } = stage(scenario, drivers, scenario.serial ?? trial.serial, app);
  const ran = await server.run(device, { path, out, env: scenario.env });

  const names = existsSync(out) ? readdirSync(out, { recursive: true, encoding: 'utf8' }) : [];
  const written = names.filter((name) => /\.(png|mp4)$/.test(name)).map((name) => join(out, name));
  const scripted = ran.result?.steps.filter(({ keyword }) => keyword.endsWith('Script')) ?? [];
  const { events, text } = recorder;
  const { differences, expected } = scenario.judge({
    events,
    text,
    logs: scripted.flatMap(({ output }) => output?.split('\n') ?? []),
    dark: device.phone.preferences.night === 'yes',
    files: new Map(written.map((file) => [file, readFileSync(file)])),
  });
  const details = [...endingDifferences(scenario, ran), ...new Set(differences)];
  const sends = expected.some(isInput);
  if (details.length === 0) return { status: 'matched', sends, details };
  const received = events.filter(isInput).map(describe);
  details.push(`received: ${received.join('; ').slice(0, 1000) || 'nothing'}`);
  return { status: 'differs', sends, details };
}

export async function compare(test: KotlinTest, trial: Trial): Promise<Outcome> {
  try {
    return await run(test, trial);
  } catch (error) {
    if (!(error instanceof NotComparable)) throw error;
    return { status: 'not comparable', sends: false, details: [error.message] };
  }
}
