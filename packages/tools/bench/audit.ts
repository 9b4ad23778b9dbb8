// Audits every dump in the corpus, draws the findings, and scores them against audit-labels.tsv.
// Build first, then: CORPUS_DIR=… pnpm --filter @thumbwright/tools bench:audit <folder for pictures>
import { existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { decodeImage, encodePng } from '@thumbwright/imaging';
import { parseDump, readTree, RULES } from '@thumbwright/ui-tree';
import { auditLines, auditScreen, drawFindings } from '../dist/audit/index.js';

// A dump does not hold its density. These follow from the size of stock 48 dp controls in each.
const DENSITIES: [RegExp, number][] = [
  [/^compose-list-zh/, 240],
  [/^tablet-/, 320],
  [/^(chrome|dialog-chrome|onboarding|compose-emoji)|miui$|^launcher-pixel(-mid.*)?$/, 440],
  [/^settings-(home|internet|network)/, 440],
  [/^flutter-(file|tabs)/, 450],
  [/vivo|^compose-landscape|^game-/, 480],
  [/^(appium-calendar|lockscreen|webview-opaque)/, 560],
];
const USUAL_DENSITY = 420;

const [corpus, out] = [process.env.CORPUS_DIR, process.argv[2]];
if (!corpus || !out) {
  process.stderr.write('Set CORPUS_DIR, and name a folder for the pictures.\n');
  process.exit(2);
}
const screens = join(corpus, 'screens');
const pictures = resolve(process.env.INIT_CWD ?? '', out);
const print = (line: string): boolean => process.stdout.write(`${line}\n`);

const labels = new Map(
  readFileSync(new URL('audit-labels.tsv', import.meta.url), 'utf8')
    .split('\n')
    .map((line) => line.split('\t'))
    .flatMap(([screen, rule, refs = '', label]) =>
      refs.split(' ').map((ref) => [`${screen} ${rule} ${ref}`, label] as const),
    ),
);
const verdicts: { rule: string; label: string }[] = [];

mkdirSync(pictures, { recursive: true });
for (const file of readdirSync(screens).filter((each) => each.endsWith('.xml'))) {
  const name = file.slice(0, -'.xml'.length);
  const png = join(screens, `${name}.png`);
  const frame = existsSync(png) ? await decodeImage(readFileSync(png)) : undefined;
  const density = DENSITIES.find(([pattern]) => pattern.test(name))?.[1] ?? USUAL_DENSITY;
  const tree = readTree(parseDump(readFileSync(join(screens, file))), { size: frame });
  const audit = auditScreen(tree, { density, pixels: frame ? { frame } : 'no screenshot' });
  print(`${name} (${density} dpi): ${auditLines(audit).join('\n  ')}`);
  for (const { rule, element } of audit.findings) {
    const label = frame ? (labels.get(`${name} ${rule} ${element.ref}`) ?? 'new') : 'unseen';
    verdicts.push({ rule, label });
  }
  if (frame) {
    const drawn = await encodePng(drawFindings(frame, audit.findings));
    writeFileSync(join(pictures, `${name}.png`), drawn);
  }
}

const KINDS = ['right', 'wrong', 'unsure', 'new', 'unseen'];
print(['\nrule', ...KINDS].join('\t'));
for (const rule of [...RULES, 'all']) {
  const own = verdicts.filter((each) => rule === 'all' || each.rule === rule);
  print(
    [rule, ...KINDS.map((kind) => own.filter(({ label }) => label === kind).length)].join('\t'),
  );
}
print('new: on a screen with a picture, but not labelled. unseen: the screen has no picture.');
