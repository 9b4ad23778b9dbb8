import { flag, jsonObject, whole, type ArgsOf } from '@thumbwright/runtime';
import * as z from 'zod';
import { DEVICE_REQUEST } from './device-pool.ts';

const text = z.string().min(1);
const texts = z.array(text).min(1).optional();

export const RUN_ARGS = {
  path: text.describe('A folder or YAML file'),
  dry_run: flag,
  include: texts.describe('Case names; * is any text'),
  exclude: texts,
  include_tags: texts,
  exclude_tags: texts,
  retries: whole(0, 10).optional(),
  out: text.optional().describe('Folder for reports'),
  screenshots: z.enum(['all', 'failures', 'none']).optional(),
  heal: flag.describe('Repair missed targets'),
  update_baselines: flag.describe('Save them, and compare nothing'),
  env: jsonObject.optional().describe('JSON object of variables and secrets'),
  ...DEVICE_REQUEST,
};

/** For flags of `thumbwright run` that would cost every agent tokens. An agent writes a config.yaml. */
export const COMMAND_LINE_ARGS = {
  more_paths: texts,
  flow_config: text.optional(),
  fail_on_errors: z.enum(['exceptions', 'all', 'none']).optional(),
  ignore_errors: z.array(z.string().trim().min(1)).min(1).optional(),
};

export type RunArgs = ArgsOf<typeof RUN_ARGS> & Partial<ArgsOf<typeof COMMAND_LINE_ARGS>>;
