import { expect, test } from 'vitest';
import { serve } from '#harness';
import { COLORS, column, row, showOwnScreen, text } from '../../../test/own-app.ts';

const focusedLines = (reply) => reply.split('\n').filter((line) => / focused\b/.test(line));

test.each(['adb', 'agent'])('the D-pad focus is shown on cards on %s', async (backend) => {
  const { ok, phone } = await serve({ backend, flags: ['--ocr', 'off'] });
  const cards = [
    { children: [column([text('Films')])] },
    { children: [text('Series'), text('12 new')] },
    { description: 'Radio', children: [{ className: 'android.widget.ImageView', height: 60 }] },
    { id: 'poster' },
  ];
  let focus = -1;
  const card = (own, at) => ({
    className: 'android.view.View',
    height: 120,
    focused: at === focus,
    background: at === focus ? COLORS.line : COLORS.tint,
    ...own,
  });
  showOwnScreen(phone, () => ({
    content: column([text('Browse'), row(cards.map(card))], { height: 'rest', focused: focus < 0 }),
    onKeys: ([key]) => key === 'DPAD_RIGHT' && (focus = Math.min(focus + 1, cards.length - 1)),
  }));

  // The page holds the focus, which is not worth saying.
  expect(focusedLines(await ok('observe'))).toEqual([]);
  for (const names of [['"Films"'], ['"Series"', '"12 new"'], ['"Radio"'], ['#poster']]) {
    expect(await ok('press_key', { key: 'DPAD_RIGHT' })).toMatch(/^pressed \S+: changed/);
    expect(focusedLines(await ok('observe'))).toEqual(
      names.map((name) => expect.stringContaining(name)),
    );
  }
  expect(await ok('press_key', { key: 'DPAD_RIGHT' })).toMatch(/^pressed \S+: unchanged/);
});
