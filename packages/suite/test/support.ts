import { Secrets } from '@thumbwright/policy';
import { loadProject, openHost, runSuite } from '@thumbwright/suite';

/** Runs a project whose steps need no device. */
export async function runOffDevice(folder, { env = {}, ...options } = {}) {
  const host = openHost(env);
  const call = async () => ({ text: '', data: {} });
  return runSuite(await loadProject(folder, host), {
    host,
    secrets: new Secrets(),
    signal: new AbortController().signal,
    screenshots: 'none',
    connect: async () => [{ device: 'none', call }],
    ...options,
  });
}

export const outputsOf = ({ steps }) => steps.flatMap(({ output }) => output ?? []);

/** What keeps a project from running, as one text. */
export const problemsOf = (folder) =>
  runOffDevice(folder, { connect: () => Promise.reject(new Error('a device was opened')) }).then(
    () => 'no problem',
    ({ message, hint, details }) => [message, hint, ...details].join('\n'),
  );
