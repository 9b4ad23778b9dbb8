import { basename, dirname, join, parse } from 'node:path';
import { counted, quote } from '@thumbwright/core';
import type { HostAccess } from '../../host.ts';
import { isConfigName } from '../../project/yaml.ts';
import type { Flow, Workspace } from '../types.ts';
import { readConfig, type Config } from './config.ts';
import { Findings, listed } from './findings.ts';
import { FlowReader } from './flows.ts';
import type { FlowFile } from './header.ts';
import { findSource, type Source } from './source.ts';
import { byGlobs, byTags, hasTags, inOrder, type Tags } from './plan.ts';
import { filesOf } from './survey.ts';

export interface WorkspaceOptions {
  includeTags?: string[];
  excludeTags?: string[];
  /** A file to read in place of the folder's config.yaml. */
  config?: string;
}

/** Reads a flow, or a folder of them. Undefined for what is not Maestro's, such as a keyword suite. */
export async function loadWorkspace(
  path: string,
  host: HostAccess,
  options: WorkspaceOptions = {},
): Promise<Workspace | undefined> {
  const source = await findSource(path, host, options.config);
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
  for (const file of only === undefined ? chooseFiles(source, config, findings) : [only]) {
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
  const ordered = hasOrder ? inOrder(flows, config, findings) : [];
  const unread = filesOf(source.kinds, 'flow').filter((file) => !reader.hasRead(join(root, file)));
  if (hasOrder && !config.flows && unread.length > 0)
    findings.notice(
      undefined,
      `flows in subfolders run only if config.yaml lists them, so these do not: ${listed(unread)}`,
    );

  const notices = [...findings.notices];
  findings.throwIfAny(notices);
  return {
    name:
      only === undefined
        ? basename(basename(root) === '.maestro' ? dirname(root) : root)
        : parse(only).name,
    root,
    ordered,
    continueOnFailure: config.continueOnFailure,
    others: flows.filter((flow) => !ordered.includes(flow)),
    output: config.output,
    disableAnimations: config.disableAnimations,
    notices,
  };
}

function chooseFiles(
  { root, kinds, config: path }: Source,
  config: Config,
  findings: Findings,
): string[] {
  const files = filesOf(kinds, 'flow', 'blank', 'other').filter(
    (file) => !isConfigName(basename(file)) && join(root, file) !== path,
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
  return chosen;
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
