// Splits a flow's file into its header and its commands, and reads the header.
import type { SourceLocation } from '../../project/types.ts';
import type { Flow } from '../types.ts';
import type { Findings } from './findings.ts';
import { Settings } from './settings.ts';
import type { Mapping, Node } from './yaml.ts';

const KEYS = ['appId', 'name', 'tags', 'env', 'properties', 'onFlowStart', 'onFlowComplete'];
/** Misspelling one of these changes nothing about a run on Android. */
const OTHER_KEYS = ['url', 'androidWebViewHierarchy', 'jsEngine'];
const START = 'Start the file with "appId: com.example.app", then a line of ---.';

/** A flow's file, whose commands are yet to be read. */
export interface FlowFile extends Pick<Flow, 'name' | 'at' | 'tags'> {
  /** Its `url` makes it a flow for a desktop browser. */
  isWeb: boolean;
  header?: Mapping;
  body?: Node;
  rest: Node[];
}

/** Reads only what decides whether a flow runs, so that the faults of one that does not stop nothing. */
export function outlineOf(
  documents: Node[],
  at: SourceLocation,
  fileName: string,
  findings: Findings,
): FlowFile {
  const [first] = documents;
  const header = first?.kind === 'map' ? first : undefined;
  const [body, ...rest] = documents.slice(first?.kind === 'list' ? 0 : 1);
  if (first?.kind === 'scalar' && /^appId:\S/.test(first.text))
    findings.refuse(first.at, 'no space follows the colon of appId', 'Add one.');
  else if (!header)
    findings.refuse(at, first ? 'the flow has no header' : 'the file is empty', START);
  const settings = new Settings(header, findings);
  return {
    name: settings.text('name') ?? fileName,
    at,
    tags: settings.list('tags')?.map(({ text }) => text) ?? [],
    isWeb: settings.node('url') !== undefined,
    header,
    body,
    rest,
  };
}

export function readHeader(
  { header, body, rest, at }: FlowFile,
  findings: Findings,
): Pick<Flow, 'appId' | 'env' | 'properties'> & { settings: Settings } {
  const settings = new Settings(header, findings);
  settings.checkKeys(KEYS, OTHER_KEYS);
  const appId = settings.text('url') ?? settings.text('appId');
  if (header && !settings.node('url') && !settings.node('appId'))
    findings.refuse(header.at, 'the header has no appId', 'Add "appId: com.example.app".');
  if (header && !body)
    findings.refuse(
      at,
      'the flow has no commands',
      'After the header put a line of ---, then a list of them.',
    );
  if (body?.kind === 'list' && body.items.length === 0)
    findings.notice(body.at, 'the list of commands is empty');
  if (rest[0]) findings.notice(rest[0].at, 'what follows a second --- is not run, as in Maestro');

  if (settings.text('jsEngine') === 'rhino') {
    const hint = 'Remove jsEngine, as Maestro asks too: scripts run as modern JavaScript.';
    findings.refuse(settings.node('jsEngine')?.at, 'there is no Rhino engine', hint);
  }
  const hierarchy = settings.node('androidWebViewHierarchy');
  if (hierarchy)
    findings.notice(
      hierarchy.at,
      'androidWebViewHierarchy is not read: WebViews are read as for every tool',
    );
  const [env, properties] = [
    settings.section('env').texts(),
    settings.section('properties').texts(),
  ];
  return { appId, env, properties, settings };
}
