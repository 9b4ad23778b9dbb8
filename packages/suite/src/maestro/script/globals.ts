import { INTL_GLOBALS } from './intl.ts';

/**
 * The code that sets up the sandbox: a function that takes the host's one entry point, defines
 * Maestro's globals, and returns what the host calls. Everything crosses as JSON.
 */
export const GLOBALS = String.raw`(function (callHost) {
  'use strict';
  const { parse, stringify } = JSON;

  function host(name, ...args) {
    const answer = parse(callHost(name, stringify(args)));
    if ('error' in answer) throw new Error(answer.error);
    return answer.value;
  }

  ${INTL_GLOBALS}

  // GraalJS shows an array as (2)[1, "a"], and an object as {a: 1}.
  function display(value, depth = 0) {
    if (typeof value === 'string') return depth === 0 ? value : stringify(value);
    if (typeof value === 'bigint') return value + 'n';
    if (typeof value !== 'object' || value === null) return String(value);
    if (value instanceof Date) return isNaN(value) ? 'Invalid Date' : value.toISOString();
    if (value instanceof Error || value instanceof RegExp) return String(value);
    if (Array.isArray(value)) {
      if (depth >= 3 && value.length > 0) return 'Array(' + value.length + ')';
      const size = depth === 0 && value.length > 1 ? '(' + value.length + ')' : '';
      return size + '[' + value.map((each) => display(each, depth + 1)).join(', ') + ']';
    }
    const keys = Object.keys(value);
    if (depth >= 3 && keys.length > 0) return '{...}';
    return '{' + keys.map((key) => key + ': ' + display(value[key], depth + 1)).join(', ') + '}';
  }

  function request(method, url, options) {
    const { headers, body, multipartForm } = options ?? {};
    if (body != null && typeof body !== 'string' && !multipartForm && /^P/i.test(method)) {
      throw new TypeError('the body of a request must be a string, as from JSON.stringify');
    }
    const part = (value) =>
      value?.filePath == null
        ? String(value)
        : { filePath: String(value.filePath), mediaType: String(value.mediaType ?? '') };
    const mapped = (object, change) => Object.entries(object).map(([k, v]) => [k, change(v)]);
    return host('http', {
      url: String(url),
      method: String(method),
      headers: Object.fromEntries(mapped(headers ?? {}, String)),
      body: typeof body === 'string' ? body : undefined,
      form: multipartForm ? mapped(multipartForm, part) : undefined,
    });
  }

  // Any name is a method, so that the host can say which ones it has.
  const methods = (call) =>
    new Proxy({}, {
      get: (target, name) =>
        typeof name === 'symbol' || name in target || name === 'toJSON' || name === 'then'
          ? target[name]
          : (...args) => call(name, args),
    });

  const log = (...values) => {
    const texts = values.map((each) =>
      typeof each === 'object' && each?.toString === Object.prototype.toString
        ? display(each)
        : String(each));
    host('log', texts.join(' '));
  };

  const counts = new Map();
  const timers = new Map();
  const logTime = (label = 'default') => log(label + ': ' + (Date.now() - timers.get(label)) + 'ms');
  const console = {
    log, info: log, debug: log, warn: log, error: log, dir: log, group: log, groupCollapsed: log,
    groupEnd() {},
    clear() {},
    assert(holds, ...values) { if (!holds) log('Assertion failed:', ...values); },
    count(label = 'default') {
      counts.set(label, (counts.get(label) ?? 0) + 1);
      log(label + ': ' + counts.get(label));
    },
    countReset(label = 'default') { counts.delete(label); },
    time(label = 'default') { timers.set(label, Date.now()); },
    timeLog: logTime,
    timeEnd: logTime,
  };

  const output = {};
  const maestro = { platform: 'android' };
  const given = {
    output,
    maestro,
    console,
    http: {
      get: (url, options) => request('GET', url, options),
      post: (url, options) => request('POST', url, options),
      put: (url, options) => request('PUT', url, options),
      delete: (url, options) => request('DELETE', url, options),
      request: (url, options) => request(options?.method ?? 'GET', url, options),
    },
    faker: methods((provider, args) =>
      host('isFakerMethod', provider)
        ? host('faker', provider, args)
        : methods((method, rest) => host('faker', provider + '.' + method, rest))),
    json: (text) => parse(text),
    relativePoint: (x, y) => Math.ceil(x * 100) + '%,' + Math.ceil(y * 100) + '%',
  };
  for (const [name, value] of Object.entries(given)) {
    Object.defineProperty(globalThis, name, { value, writable: true });
  }
  // A name that was never declared is undefined, which lets a flow write NAME || 'default'.
  Object.setPrototypeOf(globalThis, new Proxy(Object.prototype, { has: () => true }));

  let lastCopied;
  return {
    prepare(json) {
      const { variables, copiedText } = parse(json);
      for (const name of Object.keys(globalThis)) delete globalThis[name];
      for (const [name, value] of variables) {
        if (!Object.hasOwn(given, name)) Reflect.set(globalThis, name, value);
      }
      if (copiedText !== lastCopied) maestro.copiedText = lastCopied = copiedText;
    },
    display: (value) => stringify(display(value)),
    describe: (error) =>
      stringify({ thrown: display(error), stack: String(error?.stack ?? '') }),
    // This runs after every script, so it leaves out long texts and stops after many values.
    output() {
      let left = 20000;
      const seen = new Set();
      return stringify(output, (_, value) => {
        if (left-- < 0 || (typeof value === 'string' && value.length > 10000)) return undefined;
        if (typeof value === 'bigint') return String(value);
        if (typeof value !== 'object') return value;
        return seen.has(value) ? undefined : (seen.add(value), value);
      });
    },
  };
})`;

/** A variable cannot take the place of these. */
export const GLOBAL_NAMES = /^(output|maestro|console|http|faker|json|relativePoint)$/;
