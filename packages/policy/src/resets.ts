/** What a session's capabilities would delete on a phone. */
export interface Resets {
  /** Each completes "This would …". */
  effects: string[];
  /** The packages that could lose data, or none if that could be any. */
  apps: string[];
}

interface Rule {
  applies: (value: unknown) => boolean;
  effect: (app: string, value: unknown) => string;
  /** The effect can reach other apps than the one under test. */
  anyApp?: boolean;
}

// Appium also takes "true" and "false" as text. A value that is neither counts as a reset.
const isNotTrue = (value: unknown): boolean => !/^true$/i.test(String(value));
const isNotFalse = (value: unknown): boolean => !/^(false)?$/i.test(String(value));
const clear = (app: string): string => `delete all the data of ${app}`;

/** The rules come from the source of Appium's base, Android and UiAutomator2 drivers, appium-adb and chromedriver. */
const RULES = new Map<string, Rule>([
  ['noReset', { applies: isNotTrue, effect: clear }],
  ['androidKeepAppDataDir', { applies: isNotTrue, effect: clear }],
  ['fullReset', { applies: isNotFalse, effect: (app) => `uninstall ${app} and delete its data` }],
  [
    'enforceAppInstall',
    { applies: isNotFalse, effect: (app) => `reinstall ${app} and delete its data` },
  ],
  [
    'uninstallOtherPackages',
    {
      applies: isNotFalse,
      effect: (_app, value) =>
        `uninstall ${String(value).includes('*') ? 'every app that the user installed' : String(value)}`,
      anyApp: true,
    },
  ],
  [
    'otherApps',
    {
      applies: isNotFalse,
      effect: () => 'delete the data of any of otherApps that cannot be upgraded in place',
      anyApp: true,
    },
  ],
  [
    'avdArgs',
    {
      applies: (value) => String(value).includes('wipe-data'),
      effect: () => 'wipe the emulator',
      anyApp: true,
    },
  ],
  [
    'firefoxOptions',
    {
      applies: (value) => entriesIn(value).some(([name]) => name === 'androidPackage'),
      effect: (app) => `let geckodriver ${clear(app)}`,
    },
  ],
]);

/**
 * Gives undefined when the capabilities ask for no reset. Hubs differ in which spelling and which level of
 * nesting wins, so every one counts.
 */
export function resetsIn(capabilities: unknown): Resets | undefined {
  const entries = entriesIn(capabilities);
  const valuesOf = (pattern: RegExp): string[] => [
    ...new Set(entries.filter(([name]) => pattern.test(name)).map(([, value]) => String(value))),
  ];
  // With browserName, Appium resets the browser, whatever else is named.
  const browsers = valuesOf(/^browserName$/).filter(Boolean);
  const packages = valuesOf(/^(appPackage|androidPackage|chromeAndroidPackage)$/);
  const app = [...packages, ...browsers].join(' and ') || 'the app under test';
  const asked = entries.flatMap(([name, value]) => {
    const rule = RULES.get(name);
    return rule?.applies(value) ? [{ ...rule, text: rule.effect(app, value) }] : [];
  });
  if (asked.length === 0) return undefined;
  const where = valuesOf(/^(udid|avd|androidDeviceSerial)$/).map((id) => ` on ${id}`);
  return {
    effects: [...new Set(asked.map(({ text }) => text + where.join(' or')))],
    apps: browsers.length > 0 || asked.some(({ anyApp }) => anyApp) ? [] : packages,
  };
}

/** Every capability that is set, at any depth, by its name without a vendor's prefix. */
function entriesIn(group: unknown): [string, unknown][] {
  if (typeof group !== 'object' || group === null) return [];
  return Object.entries(group as Record<string, unknown>)
    .filter(([, value]) => value !== null && value !== undefined)
    .flatMap(([name, value]) => [
      [name.slice(name.lastIndexOf(':') + 1), value],
      ...entriesIn(value),
    ]);
}
