// QuickJS has no Intl, and ignores the arguments of toLocaleString, so Node does the formatting.

type Locales = string | string[] | undefined;

/** The code that gives the sandbox those functions. `host` is in its scope. */
export const INTL_GLOBALS = String.raw`
  const intl = (name, value, locales, options) => host('intl', name, [value, locales, options]);
  const patch = (prototype, name, value) =>
    Object.defineProperty(prototype, name, { value, writable: true, configurable: true });
  for (const name of ['toLocaleString', 'toLocaleDateString', 'toLocaleTimeString']) {
    patch(Date.prototype, name, function (locales, options) {
      return intl('Date.' + name, String(+this), locales, options);
    });
  }
  patch(Number.prototype, 'toLocaleString', function (locales, options) {
    return intl('NumberFormat.format', String(this), locales, options);
  });
  patch(String.prototype, 'localeCompare', function (other, locales, options) {
    return intl('Collator.compare', [String(this), String(other)], locales, options);
  });
  const formatter = (kind, usual) =>
    function (locales, options) {
      const method = (name) => (value = usual()) =>
        intl(kind + '.' + name, String(+value), locales, options);
      return {
        format: method('format'),
        formatToParts: method('formatToParts'),
        resolvedOptions: method('resolvedOptions'),
      };
    };
  patch(globalThis, 'Intl', {
    DateTimeFormat: formatter('DateTimeFormat', Date.now),
    NumberFormat: formatter('NumberFormat', () => NaN),
  });
`;

/** A number comes as a text, since JSON has no NaN. */
export function callIntl(name: string, [value, ...rest]: unknown[]): unknown {
  const [locales, options] = rest.map((each) => each ?? undefined) as [Locales, object?];
  const [kind, method] = name.split('.');
  if (kind === 'Collator') {
    return new Intl.Collator(locales, options).compare(...(value as [string, string]));
  }
  const number = Number(value);
  if (kind === 'Date') {
    const date = new Date(number);
    if (method === 'toLocaleDateString') return date.toLocaleDateString(locales, options);
    if (method === 'toLocaleTimeString') return date.toLocaleTimeString(locales, options);
    return date.toLocaleString(locales, options);
  }
  const formatter =
    kind === 'NumberFormat'
      ? new Intl.NumberFormat(locales, options)
      : new Intl.DateTimeFormat(locales, options);
  if (method === 'resolvedOptions') return formatter.resolvedOptions();
  return method === 'format' ? formatter.format(number) : formatter.formatToParts(number);
}
