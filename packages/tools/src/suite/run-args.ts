import { flag, jsonObject, whole, type ArgsOf } from '@thumbwright/runtime';
import * as z from 'zod';
import { DEVICE_REQUEST } from './device-pool.ts';

const text = z.string().min(1);
const texts = z.array(text).min(1).optional();

export const RUN_ARGS = {
  path: text.describe('A folder, or a YAML file'),
  more_paths: texts.describe('Of flows'),
  dry_run: flag.describe('Only check it'),
  include: texts.describe('Names of cases; * stands for any text'),
  exclude: texts,
  include_tags: texts,
  exclude_tags: texts,
  flow_config: text.optional().describe("In place of the flows' config.yaml"),
  retries: whole(0, 10).optional().describe('Of a failed case'),
  out: text.optional().describe('For the reports; default execution_output in the project'),
  screenshots: z.enum(['all', 'failures', 'none']).optional(),
  heal: flag.describe('Repair steps whose target is not found'),
  update_baselines: flag.describe('Save the baselines of compare_screenshot; a missing one fails'),
  fail_on_errors: z.enum(['exceptions', 'all', 'none']).optional().describe('That the app logs'),
  ignore_errors: z.array(z.string().trim().min(1)).min(1).optional(),
  env: jsonObject
    .optional()
    .describe('A JSON object of secrets: ${NAME} in a flow, ENV:NAME in a suite'),
  ...DEVICE_REQUEST,
};

export type RunArgs = ArgsOf<typeof RUN_ARGS>;
