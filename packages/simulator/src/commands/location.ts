import {
  fail,
  illegalArgument,
  option,
  securityException,
  service,
  type Command,
} from '../shell/command.ts';
import type { TestProvider } from '../system/conditions.ts';
import type { Phone } from '../system/phone.ts';

const PROVIDERS = ['passive', 'network', 'fused', 'gps'];

type Providers = Record<string, TestProvider>;

function mocking(
  run: (name: string, providers: Providers, args: string[], uid: number) => void,
): Command {
  return ([name = '', ...args], { phone }) => {
    const { state, shellUid } = phone.conditions;
    const mode = state.mockLocationModes[shellUid];
    if (mode === undefined) {
      throw securityException(`android from uid ${shellUid} not allowed to perform MOCK_LOCATION`);
    }
    if (mode === 'allow') run(name, state.testProviders, args, shellUid);
    return 0;
  };
}

function testProvider(name: string, providers: Providers): TestProvider {
  const provider = providers[name];
  if (!provider) throw illegalArgument(`${name} provider is not a test provider`);
  return provider;
}

const providers = service({
  'add-test-provider': mocking(
    (name, all, _args, owner) => (all[name] = { enabled: false, owner }),
  ),
  'remove-test-provider': mocking((name, all) => Reflect.deleteProperty(all, name)),
  'set-test-provider-enabled': mocking((name, all, [enabled]) => {
    testProvider(name, all).enabled = enabled === 'true';
  }),
  'set-test-provider-location': mocking((name, all, args) => {
    const [latitude, longitude] = option(args, '--location')?.split(',').map(Number) ?? [];
    if (latitude === undefined || longitude === undefined) {
      throw illegalArgument('Option "--location" is required');
    }
    testProvider(name, all).fix = { latitude, longitude };
  }),
});

const SINCE_31: Record<string, Command> = {
  providers,
  'is-location-enabled'(_args, { phone, out }) {
    out(`${phone.conditions.state.locationOn}\n`);
    return 0;
  },
};

export const location: Command = (args, context) =>
  service({
    'set-location-enabled'([enabled], { phone }) {
      phone.conditions.state.locationOn = enabled === 'true';
      return 0;
    },
    ...(context.phone.api >= 31 && SINCE_31),
  })(args, context);

function mockLocationOp(
  run: (op: { uid: string; mode: string }, ...call: Parameters<Command>) => void,
): Command {
  return (args, context) => {
    const [uid = '', op, mode = ''] = args;
    if (!/^\d+$/.test(uid) || op !== 'android:mock_location') {
      return fail(context.err, 255, `Error: the simulator has no app op ${op} for ${uid}`);
    }
    run({ uid, mode }, args, context);
    return 0;
  };
}

export const mockLocationOps = service({
  get: mockLocationOp(({ uid }, _args, { phone, out }) => {
    const mode = phone.conditions.state.mockLocationModes[uid];
    out(
      mode === undefined
        ? 'No operations.\nDefault mode: deny\n'
        : `Uid mode: MOCK_LOCATION: ${mode}\n`,
    );
  }),
  set: mockLocationOp(({ uid, mode }, _args, { phone }) => {
    const modes = phone.conditions.state.mockLocationModes;
    if (mode === 'deny') Reflect.deleteProperty(modes, uid);
    else modes[uid] = mode;
  }),
});

export function locationDump({ conditions: { state } }: Phone): string[] {
  const sections = PROVIDERS.flatMap((name) => {
    const mock = state.testProviders[name];
    const { fix } = mock ?? {};
    const at = fix && `${fix.latitude.toFixed(6)},${fix.longitude.toFixed(6)}`;
    const last = at ? `Location[${name} ${at} hAcc=100.0 et=+1h2m3s4ms mock]` : 'null';
    const enabled = state.locationOn && (mock?.enabled ?? true);
    return [
      `    ${name} provider${mock ? ' [mock]' : ''}:`,
      '      service: ProviderRequest[OFF]',
      `      last location=${enabled ? last : 'null'}`,
      `      enabled=${enabled}`,
      `      allowed=${mock?.enabled ?? true}`,
      ...(mock ? [`      identity=${mock.owner}/android`, `      last mock location=${last}`] : []),
    ];
  });
  return ['Location Manager State:', '  Location Providers:', ...sections, '  Event Log:'];
}
