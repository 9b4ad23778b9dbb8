// The quick jobs and one flow on a framework device, and proof that each can fail.
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { needs } from '#testing';
import { API_DEMOS_JOBS } from '../scripts/jobs/api-demos.ts';
import { DEVELOPMENT_JOBS } from '../scripts/jobs/development.ts';
import { GALLERY_JOBS } from '../scripts/jobs/gallery.ts';
import { BACKENDS, runsOn } from '../scripts/jobs/job.ts';
import { Runner } from '../scripts/jobs/runner.ts';
import { tap } from '../scripts/jobs/steps.ts';
import { openFrameworkDevice } from '../scripts/jobs/test-device.ts';
import { CHECKS } from '../scripts/maestro/framework/checks.ts';
import { faultOf } from '../scripts/maestro/framework/trial.ts';

const QUICK = [...API_DEMOS_JOBS, ...GALLERY_JOBS, ...DEVELOPMENT_JOBS].filter((job) => job.quick);

describe.skipIf(!needs.java || !needs.javac || !needs.mvn)('jobs', { timeout: 200_000 }, () => {
  let runner;
  let device;
  beforeAll(async () => {
    device = await openFrameworkDevice();
    runner = new Runner(device);
  }, 600_000);
  afterAll(async () => {
    await runner?.stopServer();
    await device?.close();
  });

  describe.each(BACKENDS)('on %s', (backend) => {
    test.each(QUICK.filter((job) => runsOn(job, backend)))('$name', async (job) => {
      const { fault, transcript } = await runner.run(job, backend);
      expect(fault, transcript.join('\n')).toBeUndefined();
    });
  });

  const dinner = API_DEMOS_JOBS.find((job) => job.name === 'radio-group');
  test('the shortest script of a job that names its target is one call', async () => {
    const { fault, exchanges } = await runner.run(dinner, 'adb', 'batched');
    expect([fault, exchanges.map(({ tool }) => tool)]).toEqual([undefined, ['tap']]);
  });

  test.each([
    ['does something else', { steps: [tap('Snack')] }, 'the app has ["Snack"]'],
    ['has a result that no reply shows', { shows: { checked: { Lunch: true } } }, 'not show Lunch'],
    ['is done before it starts', { expected: ['Lunch'] }, 'passes before'],
    [
      'reaches its goal, but has a call that errs',
      { steps: [tap('Dinner'), tap('Supper')] },
      'tap failed: NOT_FOUND',
    ],
  ])('a job fails if it %s', async (_, change, fault) => {
    expect((await runner.run({ ...dinner, ...change }, 'adb')).fault).toContain(fault);
  });

  test('a Maestro flow passes, and fails at its line once the app has a bug', async () => {
    await runner.stopServer();
    const check = CHECKS.find(({ flow }) => flow === 'gallery/orders');
    const trial = { check, backend: 'agent' };
    expect(await faultOf(trial, device)).toBeUndefined();
    expect(await faultOf({ ...trial, planted: check.bugs[0] }, device)).toBeUndefined();
  });
});
