import { ALL_SETTINGS, type Settings } from './table.ts';
import { HOME_VARIABLE } from './variables.ts';

const PRICES = ['OPENAI', 'OPENAI_COMPATIBLE', 'ANTHROPIC', 'GEMINI'].flatMap((prefix) => [
  `${prefix}_PRICE_PER_1M_INPUT`,
  `${prefix}_PRICE_PER_1M_OUTPUT`,
]);

/** What other packages read, and the programs that they start. A test holds it to the source. */
const OTHERS = [
  // adb, scrcpy and Metro
  'ANDROID_HOME ANDROID_SDK_ROOT ADB_SERVER_SOCKET ANDROID_ADB_SERVER_ADDRESS',
  'ANDROID_ADB_SERVER_PORT SCRCPY_SERVER_PATH ChocolateyInstall LOCALAPPDATA RCT_METRO_PORT',
  // The emulator's files, and the windows of the emulator, the mirror and a browser
  'ANDROID_USER_HOME ANDROID_EMULATOR_HOME ANDROID_AVD_HOME',
  'DISPLAY WAYLAND_DISPLAY XAUTHORITY XDG_RUNTIME_DIR SSH_CONNECTION',
  // The network
  'HTTP_PROXY HTTPS_PROXY NO_PROXY http_proxy https_proxy no_proxy NODE_EXTRA_CA_CERTS HF_ENDPOINT',
  // Vision and its cap
  'VISION_PROVIDER VISION_MAX_TOKENS VISION_SESSION_CAP_USD VISION_MAX_CALLS VISION_ALERT_USD',
  'VISION_LOG_PATH',
  'RUNWARE_API_KEY RUNWARE_BASE_URL RUNWARE_VISION_MODEL',
  'OPENAI_API_KEY OPENAI_BASE_URL OPENAI_MODEL',
  'OPENROUTER_API_KEY OPENROUTER_BASE_URL OPENROUTER_MODEL',
  'OPENAI_COMPATIBLE_API_KEY OPENAI_COMPATIBLE_BASE_URL OPENAI_COMPATIBLE_MODEL',
  'ANTHROPIC_API_KEY ANTHROPIC_BASE_URL ANTHROPIC_VISION_MODEL',
  'GEMINI_API_KEY GOOGLE_API_KEY GOOGLE_GEMINI_BASE_URL GEMINI_VISION_MODEL',
].flatMap((line) => line.split(' '));

/** The names of the variables that the stdio server reads, for a client that passes on only some. */
export function serverVariables({ allowEnv, env }: Settings): string[] {
  const settings = ALL_SETTINGS.filter(({ only }) => only?.includes('stdio') ?? true);
  // No client takes a pattern, so one stands for the variables that fit it now.
  const forSuites = ['SUITE_*', ...allowEnv].flatMap((name) =>
    name.endsWith('*')
      ? Object.keys(env).filter((each) => each.startsWith(name.slice(0, -1)))
      : name,
  );
  const own = settings.flatMap(({ variables }) => variables);
  return [...new Set([HOME_VARIABLE, ...own, ...OTHERS, ...PRICES, ...forSuites])];
}
