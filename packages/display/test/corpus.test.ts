import { describe, expect, test } from 'vitest';
import { parseDisplays, parseSurfaceFlingerDisplays, parseWindows } from '@thumbwright/display';
import { corpusFile, corpusNames, needs } from '#testing';

const shell = (folder: string, name: string) => corpusFile('shell', folder, `${name}.txt`);
const cover = (kind: string, left: number, top: number, right: number, bottom: number) => ({
  kind,
  bounds: { left, top, right, bottom },
});

/** Checks each file of a folder, and fails when the folder gains one that has no values here. */
function checkFolder(folder: string, parse: (file: Buffer) => unknown, values: object) {
  test(`${folder} has values for every file`, () => {
    const names = Object.keys(values).map((name) => `${name}.txt`);
    expect(corpusNames(`shell/${folder}`).sort()).toEqual(names.sort());
  });
  test.each(Object.entries(values))(`${folder}/%s`, (name, expected) => {
    expect(parse(shell(folder, name))).toEqual(expected);
  });
}

describe.skipIf(!needs.corpus)('real dumps', () => {
  const EMU_0 = '4619827259835644672';
  const EMU_1 = '4619827551948147201';
  const panel = { name: 'Built-in Screen', rotation: 0, on: true, virtual: false };
  const virtual = { rotation: 0, density: 160, on: true, virtual: true };
  checkFolder('dumpsys-display', (file) => parseDisplays(file), {
    'android16-foldable-closed': [
      { ...panel, id: 0, physicalId: EMU_1, width: 1080, height: 2364, density: 390 },
      { ...panel, id: 1, physicalId: EMU_0, width: 2076, height: 2152, density: 390, on: false },
    ],
    'automotive-two-physical-two-virtual': [
      { ...panel, id: 0, physicalId: EMU_0, width: 1024, height: 768, density: 160 },
      { ...panel, id: 2, physicalId: EMU_1, width: 400, height: 600, density: 160 },
      { ...virtual, id: 3, name: 'ClusterOsDouble-VD', width: 400, height: 500 },
      { ...virtual, id: 4, name: 'Emulator 2D Display', width: 1280, height: 720 },
    ],
    'mediatek-480x800': [
      { ...panel, id: 0, physicalId: '0', width: 480, height: 800, density: 240, on: false },
    ],
  });

  checkFolder('dumpsys-surfaceflinger-display-id', parseSurfaceFlingerDisplays, {
    'android14-emulator': [{ id: EMU_0, virtual: false, name: 'EMU_display_0' }],
    'android16-foldable': [
      { id: EMU_0, virtual: false, name: 'EMU_display_0' },
      { id: EMU_1, virtual: false, name: 'EMU_display_1' },
    ],
    'mediatek-no-identification': [{ id: '0', virtual: false, name: '' }],
    'qualcomm-with-scrcpy-virtual': [
      { id: '4630947145909893267', virtual: false, name: '' },
      {
        id: '11529215049274064657',
        virtual: true,
        name: 'scrcpy',
        uniqueId: 'virtual:com.android.shell,2000,scrcpy,7',
      },
    ],
    'raspberry-pi-two-hdmi': [
      { id: '4626896158592356608', virtual: false, name: 'WIMAXIT' },
      { id: '4626896177909138945', virtual: false, name: 'MPI7002' },
    ],
  });

  const plain = { dialog: false, keyboard: false, secure: false, locked: false };
  const main = { ...plain, display: 0, focused: true };
  const settings = { ...main, app: 'com.android.settings', activity: '.Settings' };
  checkFolder('dumpsys-window-displays', (file) => parseWindows(file, ''), {
    'android11-cutout-landscape': [
      {
        ...settings,
        activity: '.homepage.SettingsHomepageActivity',
        covers: [cover('bar', 0, 0, 2400, 74), cover('bar', 2274, 0, 2400, 1080)],
      },
    ],
    'android16-mirror-landscape': [
      { ...settings, covers: [] },
      { ...plain, display: 3, focused: false, covers: [] },
    ],
  });

  checkFolder('dumpsys-window-windows', (file) => parseWindows('', file), {
    'api30-emulator-settings': [
      { ...settings, covers: [cover('bar', 0, 2274, 1080, 2400), cover('bar', 0, 0, 1080, 63)] },
    ],
    'api33-emulator-settings': [{ ...settings, covers: [cover('bar', 0, 0, 1080, 63)] }],
    'api35-emulator-settings': [{ ...settings, covers: [cover('bar', 0, 0, 1080, 63)] }],
    'api36-emulator-settings': [{ ...settings, covers: [cover('bar', 0, 0, 2076, 136)] }],
    'popup-open': [
      {
        ...main,
        app: 'com.zillow.android.zillowmap',
        activity: 'com.zillow.android.appshell.MainTabActivity',
        dialog: true,
        bounds: { left: 42, top: 1169, right: 519, bottom: 2042 },
        covers: [cover('bar', 0, 0, 1080, 74)],
      },
    ],
    'vivo-utf16': [
      {
        ...main,
        app: 'com.kryptoloot.app',
        activity: 'com.example.MainActivity',
        covers: [
          cover('bar', 672, 128, 720, 312),
          cover('bar', 0, 1579, 720, 1612),
          cover('bar', 675, 54, 720, 1579),
          cover('bar', 0, 54, 45, 1579),
          cover('bar', 0, 0, 720, 54),
        ],
      },
    ],
  });
});
