import { describe, expect, test } from 'vitest';
import { serve } from '#harness';
import { column, editText, row, showOwnScreen, text } from '../../../test/own-app.ts';

const enters = (phone) =>
  phone.events.filter(({ key, action }) => key === 'ENTER' && action === 'down').length;

const digitsOf = (value) => value.replace(/\D/g, '');
const mask = (pattern) => (value) => {
  const digits = [...digitsOf(value)];
  return digits.length ? pattern.replace(/_/g, () => digits.shift() ?? '_') : '';
};
const FORMATS = {
  euros: (value) => value && `${Number(digitsOf(value)).toLocaleString('de-DE')} €`,
  phone: mask('(___) ___-____'),
  date: mask('__.__.____'),
  plate: (value) => value.toUpperCase(),
  cents: (value) => value && (Number(digitsOf(value)) / 100).toFixed(2).replace('.', ','),
};

describe.each(['adb', 'agent'])('on %s', (backend) => {
  test('a field may decorate what is typed, but not lose or change any of it', async () => {
    const { ok, fails, phone } = await serve({ backend, flags: ['--ocr', 'off'] });
    const values = {};
    const field = ([name, format]) =>
      editText(name, {
        name,
        format,
        value: values[name] ?? '',
        onChange: (value) => (values[name] = value),
        onEnter: () => undefined,
      });
    showOwnScreen(phone, () => ({ content: column(Object.entries(FORMATS).map(field)) }));

    const typed = { euros: '98400', phone: '415-555-0134', date: '03112027', plate: 'kx19 abz' };
    for (const [name, words] of Object.entries(typed)) {
      const reply = await ok('type_text', { target: `#${name}`, text: words, submit: true });
      expect(reply).toMatch(/and submitted[^]*note: the app formatted the text/);
    }
    await ok('type_text', { target: '#euros', text: '7', clear: false });
    expect(values).toEqual({
      euros: '984.007 €',
      phone: '(415) 555-0134',
      date: '03.11.2027',
      plate: 'KX19 ABZ',
    });

    const submit = (target, words) =>
      fails('TEXT_MISMATCH', 'type_text', { target, text: words, submit: true });
    expect(await submit('#cents', '4375')).toContain('holds "43,75"');
    expect(await submit('#euros', '43.75')).toContain('holds "4.375 €"');
    expect(await submit('#phone', '41555501349')).toContain('not submitted');
    expect(enters(phone)).toBe(4);
  });

  /** Five boxes with no ids. `whenFull` gets the state once each has a digit. */
  async function codeScreen() {
    const served = await serve({ backend, flags: ['--ocr', 'off'] });
    const state = {};
    const box = (digit, at) => {
      const onChange = (value) => {
        state.digits[at] = value;
        if (state.digits.every(Boolean)) state.whenFull?.();
      };
      const field = { name: `box${at}`, value: digit, maxLength: 1, advances: true, onChange };
      return editText('', field, { id: undefined, ...state.look?.(digit) });
    };
    const open = (more = {}) => {
      const fresh = { look: undefined, whenFull: undefined, next: undefined };
      Object.assign(state, fresh, { title: 'Your code', digits: Array(5).fill('') }, more);
    };
    open();
    showOwnScreen(served.phone, () => ({
      content: column([text(state.title), state.next ?? row(state.digits.map(box))]),
    }));
    const code = { target: 'xpath=(//android.widget.EditText)[1]', text: '70935', submit: true };
    return { ...served, state, open, code };
  }

  test('a code goes into a box for each digit, shown or masked', async () => {
    const { ok, fails, phone, state, open, code } = await codeScreen();
    expect(await ok('type_text', code)).toMatch(/and submitted[^]*5 boxes, which hold it/);
    expect(state.digits.join('')).toBe(code.text);

    const looks = [
      (digit) => ({ password: true, text: digit && '•' }),
      (digit) => ({ text: digit && '●', drawnText: digit && '●' }),
    ];
    for (const look of looks) {
      open({ look });
      const reply = await ok('type_text', code);
      expect(reply).toContain('only its length was checked');
      expect(reply).not.toContain(code.text);
    }
    // The other boxes still hold the last code, and refuse the new one.
    await fails('TEXT_MISMATCH', 'type_text', { ...code, text: '11111' });

    for (const look of [undefined, looks[0]]) {
      open({ look });
      phone.faults.dropCharacters = 1;
      expect(await fails('TEXT_MISMATCH', 'type_text', code)).toMatch(
        look ? /5 boxes .* hold 4 characters/ : /5 boxes .* hold "\d{4}"/,
      );
    }
    open();
    await fails('TEXT_MISMATCH', 'type_text', { ...code, text: '709351' });
    expect(enters(phone)).toBe(3);
  });

  test('a code screen that submits itself gets no Enter, and no claim about its boxes', async () => {
    const { ok, fails, phone, state, open, code } = await codeScreen();
    const name = editText('Name', { name: 'box4', value: '', onChange: () => undefined });
    for (const after of [
      { title: 'Welcome', next: text('You are in') },
      { title: 'About you', next: { ...name, id: undefined } },
      { title: 'Once more', digits: Array(5).fill('') },
    ]) {
      open({ whenFull: () => Object.assign(state, after) });
      const reply = await ok('type_text', code);
      expect(reply).toMatch(/not read back[^]*Enter was not pressed/);
      expect(reply).not.toContain('submitted');
    }
    open({ whenFull: () => state.digits.fill('') });
    await fails('TEXT_MISMATCH', 'type_text', code);
    expect(enters(phone)).toBe(0);
  });
});
