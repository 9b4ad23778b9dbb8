import { basename, dirname, join, parse } from 'node:path';
import { counted, quote } from '@thumbwright/core';
import type { HostAccess } from '../../host.ts';
import { bad } from '../../problems.ts';
import { isConfigName } from '../../project/yaml.ts';
import type { Flow, Workspace } from '../types.ts';
import { readConfig, type Config } from './config.ts';
import { readYamlText } from './files.ts';
import { Findings, listed } from './findings.ts';
import { FlowReader } from './flows.ts';
import type { FlowFile } from './header.ts';
import { filesOfParts, findSources } from './several-paths.ts';
import { HOME, type Source } from './source.ts';
import { byGlobs, byTags, hasTags, inOrder, type Tags } from './plan.ts';
import { filesOf, survey } from './survey.ts';

export interface WorkspaceOptions {
  includeTags?: string[];
  excludeTags?: string[];
  /** A file to read in place of the folder's config.yaml. */
  config?: string;
}

/** Reads a flow, or a folder of them. Undefined for what is not Maestro's, such as a keyword suite. */
export async function loadWorkspace(
  paths: string | string[],
  host: HostAccess,
  options: WorkspaceOptions = {},
): Promise<Workspace | undefined> {
  const source = await findSources([paths].flat(), host, options.config);
  if (!source) return undefined;
  const { root, only } = source;
  const findings = new Findings();
  for (const notice of source.notices) findings.notice(undefined, notice);
  const config = await readConfig(source.config, host, findings);
  const tags = {
    includeTags: [...(options.includeTags ?? []), ...config.includeTags],
    excludeTags: [...(options.excludeTags ?? []), ...config.excludeTags],
  };
  const reader = new FlowReader(root, host, findings);

  const outlines: FlowFile[] = [];
  const choose = (part: Source): Promise<string[]> => chooseFiles(part, config, host, findings);
  for (const file of await filesOfParts(source, choose)) {
    const outline = await reader.outline(join(root, file));
    if (outline) outlines.push(outline);
  }
  const flows: Flow[] = [];
  for (const { at } of chooseFlows(outlines, source, tags, findings)) {
    const flow = await reader.flow(join(root, at.file));
    if (flow) flows.push(flow);
  }
  // The order may name a flow that did not load, which is no second problem.
  const hasOrder = only === undefined && findings.lines.length === 0;
  const isWeb = (name: string): boolean =>
    outlines.some((each) => each.isWeb && each.name === name);
  const order = config.flowsOrder.filter(({ text }) => !isWeb(text));
  const ordered = hasOrder ? inOrder(flows, order, findings) : [];
  const unread = filesOf(source.kinds, 'flow').filter((file) => !reader.hasRead(join(root, file)));
  if (hasOrder && !config.flows && unread.length > 0)
    findings.notice(
      undefined,
      `flows in subfolders run only if config.yaml lists them, so these do not: ${listed(unread)}`,
    );

  if (source.hasHome && !outlines.some(({ at }) => at.file.startsWith(`${HOME}/`)))
    findings.notice(undefined, `the folder ${HOME} is not run, since there are flows beside it`);

  const { notices } = findings;
  findings.throwIfAny(notices);
  return {
    name:
      only === undefined
        ? basename(basename(root) === HOME ? dirname(root) : root)
        : parse(only).name,
    root,
    ordered,
    continueOnFailure: config.continueOnFailure,
    others: flows.filter((flow) => !ordered.includes(flow)),
    output: config.output,
    errorRules: config.errorRules,
    disableAnimations: config.disableAnimations,
    notices,
  };
}

async function chooseFiles(
  source: Source,
  config: Config,
  host: HostAccess,
  findings: Findings,
): Promise<string[]> {
  const { root } = source;
  const kinds = config.flows ? await survey(root, host, true) : source.kinds;
  const files = filesOf(kinds, 'flow', 'header', 'blank', 'other').filter(
    (file) => !isConfigName(basename(file)) && join(root, file) !== source.config,
  );
  const chosen = byGlobs(files, config, findings);
  if (chosen.length === 0 && !config.flows && findings.lines.length === 0) {
    const deeper = filesOf(kinds, 'flow');
    const hint =
      deeper.length > 0
        ? `Name the folder of ${listed(deeper)}, or list them under flows in config.yaml.`
        : 'Add one: a YAML file with "appId: …", a line of ---, and a list of commands.';
    findings.refuse(undefined, `there are no flows at the top of ${quote(root, 200)}`, hint);
  }
  for (const file of chosen.filter((each) => kinds.get(each) === 'other')) {
    const hint = `A flow has "appId: …", a line of --- and a list of commands. Move any other file, or leave it out with "!${file}" under flows in config.yaml.`;
    await findings.collect({ file, line: 1 }, async () => {
      await readYamlText(join(root, file), host);
      throw bad('this is not a flow', hint);
    });
  }
  return chosen.filter((file) => kinds.get(file) !== 'other');
}

function chooseFlows(
  outlines: FlowFile[],
  { only }: Source,
  tags: Tags,
  findings: Findings,
): FlowFile[] {
  if (only !== undefined && !outlines.every((outline) => hasTags(outline, tags)))
    findings.notice(
      undefined,
      'a flow that is given by name runs whatever its tags, as in Maestro',
    );
  const tagged = only === undefined ? byTags(outlines, tags, findings) : outlines;
  const web = tagged.filter(({ isWeb }) => isWeb);
  if (web.length === tagged.length) {
    const hint =
      'Only flows for Android run. For a page on the device, give an appId and use openLink.';
    for (const { at } of web)
      findings.refuse(at, 'its url makes this a flow for a desktop browser', hint);
  } else if (web.length > 0) {
    const files = listed(web.map(({ at }) => at.file));
    findings.notice(
      undefined,
      `not run: ${counted(web.length, 'flow')} with a url, for a desktop browser: ${files}`,
    );
  }
  return tagged.filter(({ isWeb }) => !isWeb);
}
