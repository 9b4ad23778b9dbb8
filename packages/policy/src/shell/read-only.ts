import { confineOnDevice } from '../device-path.ts';

// Each rule lists the forms that only read. Listing those that write would miss the next one:
// `dumpsys battery set`, `wm size 1x1`, `logcat -c`, `find -delete` and `date 0101` all write.
const VALUE = String.raw`[^ -]\S*`;
const PACKAGE = String.raw`(android|\w+(\.\w+)+)`;
const USER = String.raw`( --user (\d+|current))?`;
const ANYTHING = '.*';

const DUMPSYS = [
  ' -l',
  String.raw` [a-zA-Z][\w.]*`,
  ' window( -a)?( (displays|windows|policy|tokens|sessions|animator|lastanr))?',
  ` activity (activities|top|recents|services|processes|broadcasts|providers|exit-info|lastanr)( ${PACKAGE})?`,
  ` (package|batterystats|usagestats|jobscheduler|alarm|procstats|dbinfo) ${PACKAGE}`,
  String.raw` meminfo( -[ads])?( (${PACKAGE}|\d+))?`,
  ` gfxinfo ${PACKAGE}( framestats)?`,
  ' notification --noredact',
  ` SurfaceFlinger (--list|--display-id|--latency( ${VALUE})?)`,
];
const PM = [
  ' list (packages|features|users|permissions|permission-groups|instrumentation|libraries)( .*)?',
  ` (path|dump)${USER} ${PACKAGE}`,
  ' (resolve-activity|query-activities|query-services|query-receivers) .*',
];
const AM = [' get-current-user', ' get-config', ' stack list'];
const WM = [String.raw` (size|density)( -d \d+)?`];
const SETTINGS = [`${USER} (get|list)${USER} (system|secure|global)( ${VALUE})?`];
const LOGCAT_OPTION = String.raw`( -[dsD]| -[tTvbem] ${VALUE}| --(pid|uid)[= ][\d,]+| ${VALUE})`;
const FIND_TEST = String.raw`( -(i?name|i?path|type|maxdepth|mindepth|size|mtime|mmin) \S+| -(o|not|print|empty))`;

const under = (prefix: string, forms: string[]): string[] => forms.map((form) => prefix + form);

/** For each program, patterns for its arguments, each of which has a space before it. */
const FORMS: Record<string, string[]> = {
  am: AM,
  appops: [` get${USER} ${PACKAGE}( ${VALUE})?`],
  cmd: [
    ' -l',
    ' notification list',
    ' uimode night',
    ...under(' activity', AM),
    ...under(' package', PM),
    ...under(' settings', SETTINGS),
    ...under(' window', WM),
  ],
  date: [String.raw`( -u)?( \+\S*)?`],
  df: [ANYTHING],
  du: [ANYTHING],
  dumpsys: DUMPSYS,
  echo: [ANYTHING],
  find: [`( /\\S*)+${FIND_TEST}*`],
  free: [ANYTHING],
  getevent: [' -l?[pi]l?'],
  getprop: [ANYTHING],
  id: [ANYTHING],
  ime: [' list( -[as])*'],
  ip: [' (addr|address|link|route)( show)?'],
  // Without -d or -t, logcat would never end.
  logcat: [`(?=.* -[dt]( |$))${LOGCAT_OPTION}+`, ' -g'],
  ls: [ANYTHING],
  nproc: [''],
  pidof: [ANYTHING],
  pm: PM,
  ps: [ANYTHING],
  service: [' list'],
  settings: SETTINGS,
  stat: [ANYTHING],
  top: [String.raw`(?=.* -n ?\d)( -b| -H| -[nm] ?\d+)+`],
  uname: [ANYTHING],
  uptime: [ANYTHING],
  whoami: [''],
  wm: WM,
};

/** These print a file, so they take only files that may be pulled. Each pattern is for the options. */
const FILE_READERS: Record<string, string> = {
  cat: '',
  grep: `( -[EFcilnvw]+)* ${VALUE}`,
  head: String.raw`( -[nc] ?\d+)?`,
  md5sum: '',
  sha256sum: '',
  tail: String.raw`( -[nc] ?\d+)?`,
  wc: '( -[clw]+)?',
};

export const READ_ONLY_PROGRAMS = [...Object.keys(FORMS), ...Object.keys(FILE_READERS)].sort();

export function isReadOnly([program = '', ...args]: readonly string[]): boolean {
  if (Object.hasOwn(FORMS, program))
    return FORMS[program]?.some((form) => fits(form, args)) ?? false;
  if (!Object.hasOwn(FILE_READERS, program)) return false;
  const options = args.slice(0, args.findLastIndex((arg) => !isConfined(arg)) + 1);
  return options.length < args.length && fits(FILE_READERS[program] ?? '', options);
}

function fits(form: string, args: readonly string[]): boolean {
  // A space inside a word, or an empty word, must not read as the start of another.
  const line = args.map((arg) => ` ${arg.replace(/\s|^$/g, '\0')}`).join('');
  return new RegExp(`^(${form})$`).test(line);
}

function isConfined(path: string): boolean {
  try {
    return Boolean(confineOnDevice(path));
  } catch {
    return false;
  }
}
