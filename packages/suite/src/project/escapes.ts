// The backslash escapes in CSV cells, as optics, the test framework whose suite format we read, has them.
import { bad } from '../problems.ts';

const ESCAPES: Record<string, string> = { n: '\n', r: '\r', t: '\t', '\\': '\\' };
const ESCAPE = /\\([nrt\\])/g;
/** A locator that is misread finds nothing, and JSON that is misread does not parse. */
const LOCATOR_OR_JSON = /^(target:|text_only:|(text|contains|xpath|css)=|\(*\/\/|[{[])/;

/** `CORP\tom` and `C:\new` hold an escape only by chance, and its tab or Enter would be typed. */
function isAccidental(cell: string): boolean {
  const single = cell.replaceAll('\\\\', '/');
  const mixed = cell.search(ESCAPE) >= 0 && cell.replace(ESCAPE, '').includes('\\');
  const afterDomainOrDrive = /(^|[\s:=])([A-Z][A-Z\d._-]+|[A-Za-z]:)\\n\p{Ll}/u;
  return mixed || /\\[tr][\p{L}\p{N}]/u.test(single) || afterDomainOrDrive.test(single);
}

export function unescape(cell: string): string {
  if (/^(\w+=)?literal:"/.test(cell)) return cell;
  if (!LOCATOR_OR_JSON.test(cell) && isAccidental(cell)) {
    const hint = String.raw`Write \\ for each backslash, or literal:"a\tb" for a tab or a line end.`;
    throw bad('a backslash in a cell could be itself, or start an escape', hint);
  }
  return cell.replace(ESCAPE, (whole, letter: string) => ESCAPES[letter] ?? whole);
}
