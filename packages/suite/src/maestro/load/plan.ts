// Chooses which of a workspace's flows run, and in what order, as Maestro does.
import { counted, didYouMean, quote } from '@thumbwright/core';
import type { Flow } from '../types.ts';
import type { Config } from './config.ts';
import { listed, type Findings } from './findings.ts';
import { matcherOf } from './globs.ts';
import type { FlowFile } from './header.ts';
import type { Scalar } from './yaml.ts';

/** The files that the config's globs choose. */
export function byGlobs(files: string[], { flows }: Config, findings: Findings): string[] {
  if (!flows) return files.filter((file) => !file.includes('/'));
  const wanted = flows.filter(({ text }) => !text.startsWith('!'));
  const unwanted = flows.filter(({ text }) => text.startsWith('!'));
  const matching = ({ at, text }: Scalar): string[] => {
    try {
      const matches = matcherOf(text.replace(/^!/, ''));
      return files.filter((file) => matches(file));
    } catch (error) {
      findings.add(at, error);
      return [];
    }
  };
  const matches = wanted.map(matching);
  const barred = new Set(unwanted.flatMap(matching));
  const matched = new Set(matches.flat());
  const chosen = files.filter((file) => matched.has(file) && !barred.has(file));
  if (wanted.length === 0 && unwanted.length > 0) {
    findings.refuse(
      flows[0]?.at,
      'flows only says what to leave out',
      'Add a pattern such as "*".',
    );
  } else if (chosen.length === 0) {
    const hint = `Patterns start from the workspace's folder, which holds ${listed(files) || 'no flows'}.`;
    findings.refuse(flows[0]?.at, 'the patterns of flows choose no flow', hint);
  } else {
    for (const { at, text } of wanted.filter((_, index) => matches[index]?.length === 0))
      findings.notice(at, `${quote(text, 100)} matches no flow`);
  }
  return chosen;
}

export interface Tags {
  includeTags: string[];
  excludeTags: string[];
}

export const hasTags = ({ tags }: FlowFile, { includeTags, excludeTags }: Tags): boolean =>
  (includeTags.length === 0 || tags.some((tag) => includeTags.includes(tag))) &&
  !tags.some((tag) => excludeTags.includes(tag));

export function byTags(files: FlowFile[], filter: Tags, findings: Findings): FlowFile[] {
  const chosen = files.filter((file) => hasTags(file, filter));
  const known = [...new Set(files.flatMap(({ tags }) => tags))];
  const unknown = [...filter.includeTags, ...filter.excludeTags].filter(
    (tag) => !known.includes(tag),
  );
  if (chosen.length === 0 && files.length > 0) {
    const terms = `include: ${listed(filter.includeTags) || 'any'}; exclude: ${listed(filter.excludeTags) || 'none'}`;
    const hint = `${didYouMean(unknown[0] ?? '', known)}The flows have ${known.length > 0 ? `the tags ${listed(known)}` : 'no tags'}.`;
    findings.refuse(undefined, `the tags choose no flow (${terms})`, hint);
    return [];
  }
  for (const tag of unknown) {
    const suggestion = didYouMean(tag, known).trim();
    if (suggestion)
      findings.notice(undefined, `no flow has the tag ${quote(tag, 40)}. ${suggestion}`);
  }
  const left = files.filter((file) => !hasTags(file, filter)).map(({ at }) => at.file);
  if (left.length > 0)
    findings.notice(
      undefined,
      `the tags leave out ${counted(left.length, 'flow')}: ${listed(left)}`,
    );
  return chosen;
}

/** The flows of `flowsOrder`. Maestro's order ends at the first name that is not in the run. */
export function inOrder(flows: Flow[], flowsOrder: Scalar[], findings: Findings): Flow[] {
  const byName = new Map(flows.map((flow) => [flow.name, flow]));
  const ordered = new Set<Flow>();
  for (const { at, text } of flowsOrder) {
    const flow = byName.get(text);
    if (flow && ordered.has(flow))
      findings.notice(at, `${quote(text, 60)} is listed twice, and runs once`);
    if (flow) {
      ordered.add(flow);
      continue;
    }
    const cause = `no flow of this run is named ${quote(text, 60)}`;
    const suggestion = didYouMean(text.replace(/\.ya?ml$/, ''), [...byName.keys()]);
    const hint = `${suggestion}A flow's name is its header's, or else its file's without .yaml.`;
    if (ordered.size === 0 && flowsOrder.some((each) => byName.has(each.text)))
      findings.refuse(at, cause, hint);
    else findings.notice(at, `${cause}, so the order ends here, as in Maestro. ${hint}`);
    break;
  }
  return [...ordered];
}
