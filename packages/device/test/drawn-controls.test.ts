import { renderDiff, renderElements } from '@thumbwright/ui-tree';
import { describe, expect, test } from 'vitest';
import { foldOcrText } from '../src/read/ocr-text.ts';
import { drawnGame, middle, type Icon, type Scene } from './drawn-game.ts';
import type { Box } from './fake-driver.ts';

const CLOSE: Icon = { symbol: 'close', x: 900, y: 200, found: { mark: 'close' } };
const PLATE: Box = [300, 900, 700, 1040];
const PLAY: Box = [430, 945, 570, 995];
const INCONCLUSIVE = { code: 'EXPECT_FAILED', inconclusive: true };

describe('controls and text become elements', () => {
  test('text labels its smallest control, and the rest are described', async () => {
    const { lines, tapped, device } = drawnGame();
    expect(
      await lines({
        icons: [CLOSE, { symbol: 'plus', x: 100, y: 1800 }, { symbol: 'minus', x: 220, y: 1800 }],
        // The first is a letter of the title.
        plates: [[470, 398, 540, 482], PLATE, [100, 1200, 900, 1450], [650, 1350, 880, 1430]],
        texts: [
          ['Gem Quest', [200, 400, 800, 480]],
          ['X', [880, 180, 920, 220]],
          ['Play', PLAY],
          ['3 left', [130, 1220, 250, 1245]],
          ['Daily gift', [130, 1300, 430, 1350]],
          ['Claim', [700, 1370, 830, 1410]],
        ],
        unread: [[100, 600, 300, 640]],
      }),
    ).toEqual([
      'e2 icon close (round, red, top right)',
      'e3 text "Gem Quest" ocr',
      'e4 button (unread text, top left)',
      'e5 button "Play" ocr',
      'e6 button "Daily gift · 3 left" ocr',
      'e7 button "Claim" ocr',
      'e8 icon (round, red, bottom left 10%,90%)',
      'e9 icon (round, red, bottom left 22%,90%)',
    ]);
    expect(await tapped('3 left')).toEqual(middle([130, 1220, 250, 1245]));
    expect(await tapped('Daily gift · 3 left')).toEqual(middle([130, 1300, 430, 1350]));
    for (const target of ['icon=close', 'e2', 'X'])
      expect(await tapped(target)).toEqual({ x: 900, y: 200 });

    for (const words of ['close', 'contains=round', 'contains=top right'])
      await expect(device.waitFor(words, { timeoutMs: 0 })).rejects.toMatchObject(INCONCLUSIVE);
    const miss = await device.tap('Close').catch((error) => error.details.join('\n'));
    expect(miss).toContain('write icon=close');
    expect(miss).toMatch(/OCR \(first\) could not read the text in 1 place \(e4\)/);
  });

  test('number keys that OCR reads as one number each get their digit', async () => {
    const { lines, tapped } = drawnGame();
    const plates = [0, 1, 2].map((at): Box => [100 + 120 * at, 900, 210 + 120 * at, 1040]);
    const texts: Scene['texts'] = [
      ['789', [120, 930, 430, 1010]],
      ['120', [430, 1245, 570, 1295]],
    ];
    expect(await lines({ plates: [...plates, [300, 1200, 700, 1340]], texts })).toEqual([
      'e2 button "7" ocr',
      'e3 button "8" ocr',
      'e4 button "9" ocr',
      'e5 button "120" ocr',
    ]);
    expect(await tapped('8')).toEqual(middle(plates[1]!));
  });

  test('keys are told apart if most are sure, though one is boxed twice', async () => {
    const texts: Scene['texts'] = [['789', [120, 930, 430, 1010]]];
    const key = (x: number, confidence: number, y = 970): Icon => ({
      symbol: 'minus',
      x,
      y,
      found: { confidence },
    });
    const keys = [key(155, 0.9), key(275, 0.4), key(395, 0.8), key(400, 0.5, 1010)];
    const listed = (await drawnGame().lines({ icons: keys, texts })).join('\n');
    expect(listed.match(/"\d+"/g)).toEqual(['"7"', '"8"', '"9"']);
    const guesses = [key(155, 0.9), key(275, 0.4), key(395, 0.4)];
    expect((await drawnGame().lines({ icons: guesses, texts })).join('\n')).toContain('"789"');
  });

  test('a row of marks is not also listed as unread text', async () => {
    const icons = [200, 310, 420].map((x): Icon => ({
      symbol: 'plus',
      x,
      y: 300,
      found: { mark: 'plus' },
    }));
    const listed = await drawnGame().lines({ icons, unread: [[150, 260, 470, 340]] });
    expect(listed).toEqual(icons.map(() => expect.stringContaining('icon plus')));
  });

  test('a button that opens a screen with its words as the title loses its ref', async () => {
    const { lines, tapped } = drawnGame();
    const at = (y: number): Scene => ({
      plates: [[400, y, 600, y + 80]],
      texts: [['Market', [430, y + 20, 570, y + 60]]],
    });
    expect(await lines(at(1200))).toEqual(['e2 button "Market" ocr']);
    expect(await lines(at(100))).toEqual(['e3 button "Market" ocr']);
    await expect(tapped('e2')).rejects.toMatchObject({ code: 'STALE_REF' });
  });

  test('a false box moves no touch off its words', async () => {
    const { lines, tapped, device } = drawnGame();
    const [cancel, ok, key]: Box[] = [
      [120, 930, 320, 980],
      [700, 930, 800, 980],
      [120, 1320, 220, 1360],
    ];
    const texts: Scene['texts'] = [
      ['Cancel', cancel],
      ['OK', ok],
      ['KEY', key],
      ['Shop Arena', [100, 1820, 500, 1860]],
    ];
    const plates: Box[] = [
      [100, 900, 900, 1010],
      [100, 1300, 900, 1700],
      [90, 1800, 270, 1880],
      [290, 1800, 510, 1880],
    ];
    expect((await lines({ texts, plates })).join(', ').replaceAll(' ocr', '')).toBe(
      'e2 button "Cancel", e3 text "OK", e4 button "KEY", e5 button "Shop", e6 button "Arena"',
    );
    for (const [target, box] of Object.entries({ e2: cancel, OK: ok, e4: key, 'KEY@50%,50%': key }))
      expect(await tapped(target)).toEqual(middle(box));
    expect((await device.find('Shop Arena')).elements).toHaveLength(1);
  });

  test('boxes around the words of one text do not part it', async () => {
    const { lines } = drawnGame();
    const plates: Box[] = [
      [95, 895, 345, 945],
      [375, 895, 425, 945],
    ];
    expect((await lines({ texts: [['Angle: 0', [100, 900, 420, 940]]], plates })).join()).toContain(
      '"Angle: 0"',
    );
  });

  test('a crowded screen keeps its controls, and what is left out is still a target', async () => {
    const { show, device, tapped } = drawnGame();
    const boxAt = (at: number): Box => {
      const [left, top] = [20 + (at % 4) * 240, 300 + (at >> 2) * 70];
      return [left, top, left + 90, top + 20];
    };
    const texts = Array.from({ length: 90 }, (_, at): [string, Box] => [`${100 + at}`, boxAt(at)]);
    await show({ texts, icons: [{ ...CLOSE, y: 1940 }] });
    const listed = renderElements((await device.observe()).elements, { maxLines: 68 });
    expect(listed).toHaveLength(68);
    expect(listed.at(-2)).toContain('icon close');
    expect(listed.at(-1)).toMatch(/^… 25 texts left out.*observe find=/);
    expect(listed.join()).not.toContain('"189"');
    expect(await tapped('189')).toEqual(middle(boxAt(89)));
  });
});

describe('refs', () => {
  test('a control keeps its ref and its line through idle animation and a wavering finder', async () => {
    const { lines, tapped, gone } = drawnGame();
    const first = await lines({ icons: [CLOSE] });
    const frames: Partial<Icon>[] = [
      { scale: 1.12 },
      { scale: 0.9, y: 188, found: false },
      { y: 216, x: 905, found: { colour: 'orange', mark: 'plus', shape: 'square' } },
      { glint: 0, found: false },
      { glint: -20, scale: 1.06, found: {} },
      { fill: '#f43', found: false },
    ];
    for (const frame of frames) {
      expect(await lines({ icons: [{ ...CLOSE, ...frame }] }), JSON.stringify(frame)).toEqual(
        first,
      );
      expect(await tapped('e2')).toEqual({ x: 900, y: 200 });
    }
    await expect(gone('icon=close')).rejects.toThrow(/still there/);
  });

  test.each([
    [{ symbol: 'close' }, { symbol: 'check' }],
    [{ symbol: 'close' }, { symbol: 'plus' }],
    [{ symbol: 'minus' }, { symbol: 'plus' }],
    [{ symbol: 'plus' }, { symbol: 'minus' }],
    [{ symbol: 'left' }, { symbol: 'right' }],
    [{ symbol: 'check' }, { symbol: 'check', fill: '#2a4' }],
  ] as const)('the ref of %j does not go to %j in its place', async (first, second) => {
    const { lines, device, driver } = drawnGame();
    const at = (icon: Pick<Icon, 'symbol'>): Scene => ({ icons: [{ ...icon, x: 500, y: 1000 }] });
    await lines(at(first));
    expect(await lines(at(second))).toEqual(['e3 icon (round, red, centre)']);
    await expect(device.tap('e2')).rejects.toMatchObject({ code: 'STALE_REF' });
    expect(driver.taps).toEqual([]);
    expect(await lines(at(first))).toEqual(['e2 icon (round, red, centre)']);
  });

  test('the same icon under another question, or in another row, is another control', async () => {
    const { lines } = drawnGame();
    const asking = (question: string): Scene => ({
      texts: [[question, [200, 800, 800, 850]]],
      icons: [{ symbol: 'check', x: 500, y: 1000, found: { mark: 'check' } }],
    });
    expect(await lines(asking('Keep this sword?'))).toContain('e3 icon check (round, red, centre)');
    expect((await lines(asking('Keep thls sword?'))).join()).toContain('e3 ');
    expect((await lines(asking('Erase your save?'))).join()).not.toContain('e3 ');

    const rows = (names: string[]): Scene => ({
      texts: names.map((name, at) => [name, [100, 280 + 200 * at, 400, 320 + 200 * at]]),
      icons: names.map((_, at) => ({ symbol: 'minus', x: 800, y: 300 + 200 * at })),
    });
    const refsOf = async (scene: Scene) => (await lines(scene)).join().match(/e\d+(?= icon)/g);
    const before = await refsOf(rows(['Sword', 'Shield']));
    const after = await refsOf(rows(['Shield', 'Potion']));
    expect(new Set([...(before ?? []), ...(after ?? [])]).size).toBe(4);
  });

  const ANSWER: Box = [450, 980, 550, 1020];
  const answers: Record<string, Scene> = {
    'a check mark': { icons: [{ symbol: 'check', x: 500, y: 1000, found: { mark: 'check' } }] },
    'an icon with no mark': { icons: [{ symbol: 'check', x: 500, y: 1000 }] },
    'a button': { texts: [['Go on', ANSWER]], plates: [[400, 950, 600, 1050]] },
    'a bare OK': { texts: [['OK', ANSWER]] },
  };
  test.each(Object.keys(answers))(
    '%s answers only the question that it was under',
    async (kind) => {
      const { lines, tapped } = drawnGame();
      const answer = answers[kind];
      const ask = (question: string): Promise<string[]> => {
        const texts = question
          .split('\n')
          .map((text, at): [string, Box] => [text, [200, 660 + 150 * at, 800, 710 + 150 * at]]);
        return lines({ ...answer, texts: [...texts, ...(answer.texts ?? [])] });
      };
      const tapAfter = async (first: string, second: string) => {
        const [ref] = (await ask(first)).at(-1)?.split(' ') ?? [];
        await ask(second);
        return tapped(ref).catch(({ code }) => code);
      };
      for (const [first, second] of [
        ['Delete slot 1?', 'Delete slot 2?'],
        ['Buy the Iron Sword for 100 gems?', 'Sell the Iron Sword for 100 gems?'],
        ['Keep the sword\nAre you sure?', 'Erase your save\nAre you sure?'],
        ['你确定要购买这件装备吗？', '你确定要出售这件装备吗？'],
      ])
        expect(await tapAfter(first, second), second).toBe('STALE_REF');
      for (const [first, second] of [
        ['Delete slot 1?', 'Delcte slot l?'],
        ['Revive in 9 seconds?', 'Revive in 8 seconds?'],
        ['Leave the cave\nAre you sure?', 'Are you sure?'],
      ])
        expect(await tapAfter(first, second), second).toEqual({ x: 500, y: 1000 });
    },
  );

  test.each([
    ['Stage 1,Stage 2', 'Stage 3,Stage 4', 0],
    ['Small health potion,Sword', 'Large health potion,Sword', 1],
    ['Strength 9,Speed 5', 'Strength 10,Speed 5', 2],
  ])('when the rows %s become %s, %d of their icons keep a ref', async (first, second, kept) => {
    const { lines } = drawnGame();
    async function refsBy(list: string): Promise<string[]> {
      const names = list.split(',');
      const listed = await lines({
        texts: names.map((name, at) => [name, [100, 280 + 200 * at, 400, 320 + 200 * at]]),
        icons: names.map((_, at) => ({ symbol: 'plus', x: 800, y: 300 + 200 * at })),
      });
      return listed.join().match(/e\d+(?= icon)/g) ?? [];
    }
    const before = await refsBy(first);
    expect((await refsBy(second)).filter((ref) => before.includes(ref))).toHaveLength(kept);
  });

  test('a sprite that drifts keeps its ref, and the same icon on another screen does not', async () => {
    const { lines } = drawnGame();
    const scene = (x: number, title: string): Scene => ({
      icons: [{ ...CLOSE, x }],
      texts: [[title, [100, 900, 900, 1400]]],
    });
    await lines(scene(900, 'Shop'));
    expect(await lines(scene(500, 'Shop'))).toContain('e2 icon close (round, red, top)');
    expect((await lines(scene(100, 'Arena'))).join()).not.toContain('e2 ');
  });

  test('a doubtful control alone makes no diff', async () => {
    const { lines, show, device } = drawnGame();
    await lines({ icons: [CLOSE] });
    const speck: Icon = { symbol: 'plus', x: 100, y: 1800, found: { confidence: 0.35 } };
    const { diff, screen } = await device.perform(async () =>
      show({ icons: [CLOSE, speck] }).then(() => ({ summary: 'done' })),
    );
    expect(screen?.elements).toHaveLength(3);
    expect(diff && renderDiff(diff)).toEqual([]);
  });

  test('a doubtful mark that an action has brought is in its diff', async () => {
    const { lines, show, device } = drawnGame();
    await lines({});
    const icons = [{ ...CLOSE, found: { mark: 'close', confidence: 0.4 } } as const];
    const { diff } = await device.perform(async () =>
      show({ icons }).then(() => ({ summary: 'done' })),
    );
    expect(diff && renderDiff(diff)).toEqual(['+ e2 icon close (round, red, top right)']);
  });

  test('a control that is dimmed behind a popup is not listed', async () => {
    const { lines } = drawnGame();
    await lines({ icons: [CLOSE] });
    const over = '<rect width="100%" height="100%" opacity="0.4"/>';
    expect(await lines({ icons: [{ ...CLOSE, found: false }], over })).toEqual([]);
  });

  test('a button keeps its ref when its shape is missed, or its countdown ticks', async () => {
    const { lines } = drawnGame();
    const over = `<rect x="300" y="900" width="400" height="30" fill="#3a5"/>`;
    expect(await lines({ texts: [['Play', PLAY]], over })).toEqual(['e2 text "Play" ocr']);
    const button = (text: string): Scene => ({ texts: [[text, PLAY]], plates: [PLATE] });
    expect(await lines(button('Play'))).toEqual(['e2 button "Play" ocr']);
    expect(await lines(button('Free in 0:59'))).toEqual(['e3 button "Free in 0:59" ocr']);
    expect(await lines(button('Free in 0:58'))).toEqual(['e3 button "Free in 0:58" ocr']);
  });

  test('a control that the finder sees late did not appear', async () => {
    const { show, device } = drawnGame();
    await show({ icons: [{ ...CLOSE, found: false }] });
    await device.observe();
    const reveal = () => show({ icons: [CLOSE, { symbol: 'plus', x: 100, y: 1800 }] });
    const { diff, expectations } = await device.perform(
      async () => reveal().then(() => ({ summary: 'done' })),
      { expect: 'icon=close' },
    );
    expect(diff && renderDiff(diff)).toEqual([
      '~ e2 icon close (round, red, top right)',
      '+ e3 icon (round, red, bottom left)',
    ]);
    expect(expectations).toMatchObject([{ already: true }]);
  });
});

describe('absence', () => {
  test('an icon is gone only if it was seen, and its place now shows something else', async () => {
    const { lines, show, gone } = drawnGame();
    await show({ icons: [{ ...CLOSE, found: false }] });
    await expect(gone('icon=close')).rejects.toMatchObject(INCONCLUSIVE);
    await lines({ icons: [CLOSE] });
    const spark = '<circle cx="888" cy="190" r="17" fill="#fa0"/>';
    expect(await lines({ icons: [{ ...CLOSE, found: false }], over: spark })).toEqual([]);
    for (const target of ['icon=close', 'e2'])
      await expect(gone(target)).rejects.toMatchObject(INCONCLUSIVE);
    await show({});
    for (const target of ['icon=close', 'e2']) await gone(target);
  });

  test('an icon is not gone because its mark went unnamed in another place', async () => {
    const { lines, show, gone } = drawnGame();
    await lines({ icons: [CLOSE] });
    const texts: Scene['texts'] = [['Offer', [100, 1200, 900, 1900]]];
    await show({ texts, icons: [{ symbol: 'close', x: 500, y: 900 }] });
    await expect(gone('icon=close')).rejects.toMatchObject(INCONCLUSIVE);
    await show({ texts, icons: [{ symbol: 'plus', x: 500, y: 900 }] });
    await gone('icon=close');
  });

  test.each<[string, Partial<Icon>]>([
    ['a little', { x: 833, y: 247 }],
    ['far', { x: 137, y: 1711 }],
    ['to the edge', { x: 50, y: 1950 }],
    ['and shrunk', { x: 411, y: 903, scale: 0.7 }],
    ['and grown', { x: 411, y: 903, scale: 1.4 }],
    ['under a glint', { x: 411, y: 903, glint: 10 }],
    ['and changed its colour', { x: 411, y: 903, fill: '#27d' }],
  ])('an icon is not gone because it has moved %s, and the finder misses it', async (_, moved) => {
    const { lines, show, gone } = drawnGame();
    await lines({ icons: [CLOSE] });
    const others = (['plus', 'minus', 'check', 'left', 'right'] as const).map(
      (symbol, at): Icon => ({ symbol, x: 150 + 170 * at, y: 600, found: false }),
    );
    await show({ icons: [...others, { ...CLOSE, ...moved, found: false }] });
    for (const target of ['icon=close', 'e2'])
      await expect(gone(target)).rejects.toMatchObject(INCONCLUSIVE);
    await show({ icons: others });
    for (const target of ['icon=close', 'e2']) await gone(target);
  });

  test('a blank button that has moved is known by its outline', async () => {
    const { lines, show, gone } = drawnGame();
    await lines({ plates: [PLATE] });
    await show({ over: '<rect x="133" y="1407" width="400" height="140" fill="#3a5"/>' });
    await expect(gone('e2')).rejects.toMatchObject(INCONCLUSIVE);
    await show({});
    await gone('e2');
  });

  test('a ref is gone though its twin stays', async () => {
    const { lines, show, gone } = drawnGame();
    const twin = { ...CLOSE, y: 900 };
    await lines({ icons: [CLOSE, twin] });
    await show({ icons: [twin] });
    await gone('e2');
    await expect(gone('e3')).rejects.toThrow(/still there/);
  });

  test('text is not gone because it went unread, or another engine reads', async () => {
    const { lines, show, gone } = drawnGame();
    await lines({ texts: [['Play', PLAY]] });
    const doubtful: Scene[] = [{ unread: [PLAY] }, { texts: [['Pray', PLAY]], engine: 'second' }];
    for (const scene of doubtful) {
      await show(scene);
      for (const target of ['Play', 'e2'])
        await expect(gone(target)).rejects.toMatchObject(INCONCLUSIVE);
    }
    await show({ engine: 'second' });
    await gone('Pray');
  });
});

describe('wrapped text', () => {
  const stacked = (...texts: string[]): Scene => ({
    texts: texts.map((text, at) => [text, [100, 500 + 60 * at, 800 - 50 * at, 540 + 60 * at]]),
  });

  test.each([
    [
      ['Do you want to leave this', 'level and lose it?'],
      'Do you want to leave this level and lose it?',
    ],
    [
      ['A long and very dangerous adven-', 'ture awaits'],
      'A long and very dangerous adventure awaits',
    ],
    [
      ['このステージをあきらめてホー', 'ムに戻りますか？'],
      'このステージをあきらめてホームに戻りますか?',
    ],
    [['Вы хотите выйти', 'из игры?'], 'contains=выйти из игры'],
  ])('%j is one line of a reply, and is matched', async (texts, target) => {
    const { lines, tapped, device, show, gone } = drawnGame();
    expect(await lines(stacked(...texts))).toHaveLength(1);
    await device.waitFor(target, { timeoutMs: 0 });
    expect(await tapped(target)).toEqual({ x: 450, y: 520 });
    expect(await tapped(texts[1])).toEqual({ x: 425, y: 580 });
    await show({});
    await gone(target);
  });

  test('the items of a menu keep their own refs, and make no new words', async () => {
    const { lines, device } = drawnGame();
    expect(await lines(stacked('New Game', 'Level 1', '0 coins'))).toHaveLength(3);
    expect((await device.find('contains=Level 10')).elements).toEqual([]);
    expect((await device.find('New Game Level 1')).elements).toHaveLength(1);
  });

  test('folding joins what is drawn alike, and keeps words apart', () => {
    const alike =
      'ＯＫ！/OK ｹﾞｰﾑ/ゲーム ゲ一ム/ゲーム ゲ-ム/ゲーム 力ード/カード HET/Нет Cтapт/Старт 确定。/确定';
    for (const [a, b] of alike.split(' ').map((pair) => pair.split('/')))
      expect(foldOcrText(a), a).toBe(foldOcrText(b));
    const apart =
      'ビル/ビール ハン/パン びよういん/びょういん все/всё мои/мой ステージ-1/ステージー1 买/卖 밤/밥';
    for (const [a, b] of apart.split(' ').map((pair) => pair.split('/')))
      expect(foldOcrText(a), a).not.toBe(foldOcrText(b));
  });
});

test('a tap is not called unchanged when its own text has gone, though that changes by itself too', async () => {
  const { device, driver, lines, show } = drawnGame();
  const easy: Scene = { texts: [['Easy', [400, 900, 500, 930]]] };
  const harder: Scene = { texts: [['Harder', [400, 900, 530, 930]]] };
  for (const scene of [easy, harder, easy]) await lines(scene);
  expect((await device.tap('Easy')).verdict).toBe('unchanged');

  const { stroke } = driver.touch;
  driver.touch.stroke = async (...touch) => {
    await show(harder);
    return stroke(...touch);
  };
  expect((await device.tap('Easy')).verdict).toBe('unknown');
});
