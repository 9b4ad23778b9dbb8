import { classOf, type App } from '../apps/app.ts';
import { launcher } from '../apps/launcher.ts';
import { illegalArgument } from '../shell/command.ts';
import type { Extras, Intent } from '../system/intent.ts';
import type { Phone } from '../system/phone.ts';
import { takesLink } from './links.ts';

const MAIN = 'android.intent.action.MAIN';
const LAUNCHER = 'android.intent.category.LAUNCHER';
const LEANBACK_LAUNCHER = 'android.intent.category.LEANBACK_LAUNCHER';
const HOME = 'android.intent.category.HOME';

/** How many words follow each option. Any other option stands alone. */
function arity(flag: string): number {
  if (/^(-e|--e[sizlfdu]a?)$/.test(flag)) return 2;
  return /^(-[acdfnpt]|--(user|display|windowingMode))$/.test(flag) ? 1 : 0;
}

export function parseIntent(args: string[]): Intent {
  const values = new Map<string, string | undefined>();
  const rest = [...args];
  while (rest[0]?.startsWith('-')) {
    const [flag = '', value] = rest.splice(0, 1 + arity(rest[0]));
    values.set(flag, value);
  }
  const intent: Intent = {
    action: values.get('-a'),
    category: values.get('-c'),
    data: values.get('-d'),
    packageName: values.get('-p'),
    component: values.get('-n'),
  };
  if (intent.component !== undefined && !/\/./.test(intent.component)) {
    throw illegalArgument(`Bad component name: ${intent.component}`);
  }

  // A last word is a URI, a component or a package.
  const [last] = rest;
  if (last?.includes(':')) intent.data = last;
  else if (last !== undefined) {
    intent[last.includes('/') ? 'component' : 'packageName'] = last;
    intent.action ??= MAIN;
    intent.category ??= LAUNCHER;
  }
  if (!Object.values(intent).some(Boolean)) throw illegalArgument('No intent supplied');
  return intent;
}

export function parseExtras(args: string[]): Extras {
  const extras: Extras = {};
  for (let at = 0; at < args.length; at++) {
    const type = args[at] === '-e' ? 's' : /^--e([silfdz])$/.exec(args[at] ?? '')?.[1];
    if (!type) continue;
    const [key = '', value = ''] = [args[++at], args[++at]];
    extras[key] = type === 's' ? value : type === 'z' ? value === 'true' : Number(value);
  }
  return extras;
}

/** The options and what follows them, without the keys and values of extras, which may look like options. */
export function withoutExtras(args: string[]): string[] {
  const at = args.findIndex((word) => arity(word) === 2);
  return at < 0 ? args : [...args.slice(0, at), ...withoutExtras(args.slice(at + 3))];
}

/** `pkg/.Name` as `pkg/pkg.Name`. */
export const longComponent = (component: string): string =>
  component.replace(/^(.*)\/\./, '$1/$1.');

export function resolve(intent: Intent, { packages }: Phone): App[] {
  const { action, category, data, packageName, component } = intent;
  return packages.apps.filter((app) => {
    if (component) return longComponent(component) === `${app.packageName}/${classOf(app)}`;
    const own = app === launcher ? HOME : app.leanback ? LEANBACK_LAUNCHER : LAUNCHER;
    const matches = (action ?? MAIN) === MAIN && (category ?? own) === own && data === undefined;
    const taken = matches || takesLink(app, intent);
    return taken && (packageName ?? app.packageName) === app.packageName;
  });
}

export function describeIntent(intent: Intent, flags?: string): string {
  const fields = {
    act: intent.action,
    cat: intent.category && `[${intent.category}]`,
    dat: intent.data,
    flg: flags,
    pkg: intent.packageName,
    cmp: intent.component,
  };
  const given = Object.entries(fields).filter(([, value]) => value);
  return `Intent { ${given.map(([key, value]) => `${key}=${value}`).join(' ')} }`;
}
