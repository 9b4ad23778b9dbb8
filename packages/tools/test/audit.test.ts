import { decodeImage } from '@thumbwright/imaging';
import { auditLines, auditScreen } from '@thumbwright/tools/audit';
import { parseDump, readTree } from '@thumbwright/ui-tree';
import { describe, expect, test } from 'vitest';
import { corpusFile, corpusNames, needs } from '#testing';

const treeOf = (name: string) => readTree(parseDump(corpusFile('screens', `${name}.xml`)));
const frameOf = (name: string) => decodeImage(corpusFile('screens', `${name}.png`));

describe.skipIf(!needs.corpus)('the audit on real screens', () => {
  test('finds nothing clipped, though many have rows scrolled out of sight', () => {
    const names = corpusNames('screens', '.xml').map((file) => file.replace('.xml', ''));
    const options = { rules: ['CLIPPED' as const], density: 420, pixels: 'none' };
    expect(names.length).toBeGreaterThan(0);
    expect(names.filter((name) => auditScreen(treeOf(name), options).findings.length > 0)).toEqual(
      [],
    );
  });

  test.each(['settings-home', 'settings-internet', 'settings-network-airplane-on'])(
    'passes %s, with its cut and disabled rows',
    async (name) => {
      const audit = auditScreen(treeOf(name), {
        density: 440,
        pixels: { frame: await frameOf(name) },
      });
      expect(audit.findings).toEqual([]);
      expect(audit.texts).toBeGreaterThan(8);
    },
  );

  test("reads Material's own colours from a dialog, unless that part was moving", async () => {
    const [tree, frame] = [treeOf('dialog-confirm-delete'), await frameOf('dialog-confirm-delete')];
    const { findings } = auditScreen(tree, { density: 420, pixels: { frame } });
    expect(findings.map(({ detail }) => detail)).toEqual(
      Array(2).fill('2.82:1 (#ff6d00 on #ffffff), needs 4.5:1'),
    );
    const moving = [findings[0].bounds];
    expect(auditScreen(tree, { density: 420, pixels: { frame, moving } }).findings).toEqual([
      findings[1],
    ]);
  });

  test.each([
    ['chrome-large-page', 'chrome-large-page'],
    ['dialog-confirm-delete', 'bottom-nav-empty-state'],
    ['settings-display-miui', 'settings-display-vivo-zh'],
  ])('measures no contrast for the tree of %s on the picture of %s', async (tree, picture) => {
    const audit = auditScreen(treeOf(tree), {
      density: 440,
      pixels: { frame: await frameOf(picture) },
    });
    expect(audit.notAudited).toContain(
      'LOW-CONTRAST: the picture does not show the texts in the tree',
    );
    expect(audit.findings.map(({ rule }) => rule)).not.toContain('LOW-CONTRAST');
  });

  test('gives a line to each fault of a list, and shares a small budget among the rules', () => {
    const audit = auditScreen(treeOf('flutter-file-tree'), { density: 450, pixels: 'none' });
    const heads = (most?: number) =>
      auditLines(audit, most)
        .slice(1, -1)
        .map((line) => line.split(' ')[0]);
    expect(audit.findings).toHaveLength(54);
    expect(heads()).toEqual(['TAP-SMALL', 'TAP-SMALL', 'UNLABELLED']);
    expect(heads(2)).toEqual(['TAP-SMALL', 'UNLABELLED', '…']);
  });
});
