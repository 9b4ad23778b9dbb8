import { readdirSync, readFileSync } from 'node:fs';
import { Catalogue } from '@thumbwright/runtime';
import { PROFILES } from '@thumbwright/tools/all';
import { cli } from '#harness';
import { ALL_SETTINGS } from '../../packages/settings/src/table.ts';
import { HOME_VARIABLE } from '../../packages/settings/src/variables.ts';
import { GROUPS } from '../../packages/suite/src/keywords/index.ts';

export function toolLines() {
  const listed = new Catalogue(PROFILES, ['all', 'vision']).list();
  return PROFILES.flatMap(({ name: profile, tools, resources = [] }) => [
    ...resources.map(({ uri }) => `resource ${uri}`),
    ...tools.flatMap(({ name }) => {
      const { properties = {}, required = [] } = listed.find((t) => t.name === name).inputSchema;
      const args = Object.entries(properties).flatMap(([arg, schema]) => {
        const values = schema.enum ?? schema.items?.enum ?? [];
        return [
          `tool ${name} ${arg}${required.includes(arg) ? '' : '?'}: ${String(schema.type)}`,
          ...values.map((value) => `tool ${name} ${arg} = ${String(value)}`),
        ];
      });
      return [`tool ${name} in ${profile}`, ...args];
    }),
  ]);
}

export const keywordLines = () =>
  Object.values(GROUPS)
    .flat()
    .map(({ name, signature }) => `keyword ${name}: ${signature}`.trim());

export const settingLines = () =>
  ALL_SETTINGS.flatMap(({ keys: [key], flags, variables, default: initial }) =>
    [...flags.map((flag) => `--${initial === true ? 'no-' : ''}${flag}`), ...variables].map(
      (spelling) => `setting ${key} ${spelling}`,
    ),
  ).concat(`setting home ${HOME_VARIABLE}`);

export async function commandLines() {
  const own = async (...words) => (await cli([...words, '--help'], {})).stdout.split('\nShared')[0];
  const lines = [];
  for (const [, command] of (await own()).matchAll(/^ {2}(\w+)/gm)) {
    const flags = (await own(command)).match(/--[a-z][a-z-]+/g) ?? [];
    lines.push(`command ${command}`, ...flags.map((flag) => `command ${command} ${flag}`));
  }
  return lines;
}

export function routeLines() {
  return readdirSync('apps/mcp-http/src').flatMap((file) => {
    const source = readFileSync(`apps/mcp-http/src/${file}`, 'utf8');
    const routes = source.matchAll(/\.(get|put|post|delete|all)\(\s*'(\/[^']*)'/g);
    return Array.from(routes, ([, method, path]) => `route ${method.toUpperCase()} ${path}`);
  });
}
