import {
  collectDiagnostics,
  measurePerformance,
  readCrashes,
  type SectionName,
} from '@thumbwright/android/diagnostics';
import { decodeText } from '@thumbwright/core';
import { describe, expect, test } from 'vitest';
import { corpusFile, corpusNames, needs } from '#testing';
import { answering, APP, logged } from './diagnosed.ts';

const textOf = (folder: string, name: string) => decodeText(corpusFile(`shell/${folder}/${name}`));

const MUSIC = 'com.deepeye.musicpro.debug';
const SERVICE = 'com.deepeye.musicpro.player.service.MusicPlayerService';
const CAMERA = '/vendor/bin/hw/vendor.qti.hardware.umd-camera-service';
const NODE = 'androidx.compose.ui.node.LayoutNodeLayoutDelegate$MeasurePassDelegate';
const PLACEABLE = 'androidx.compose.ui.layout.Placeable';

const CRASHES = {
  'anr-threadtime.txt': {
    kind: 'anr',
    app: 'com.tabletcontrol.companion',
    pid: 2136,
    time: '2026-07-29 23:43:02.692',
    cause:
      'Input dispatching timed out (ActivityRecord{e380f75 u0 com.tabletcontrol.companion/.KioskActivity t5} does not have a focused window)',
    frames: [],
    count: 1,
  },
  'java-exception-threadtime.txt': {
    kind: 'java',
    app: MUSIC,
    pid: 9329,
    time: '2026-05-25 20:46:45.655',
    thread: 'main',
    cause: 'java.lang.IllegalStateException: Error: Placement happened before lookahead.',
    wrappedIn: undefined,
    frames: [
      'androidx.compose.ui.internal.InlineClassHelperKt.throwIllegalStateException(InlineClassHelper.kt:26)',
      `${NODE}.placeSelf-MLgxB_4(LayoutNodeLayoutDelegate.kt:2110)`,
      `${NODE}.placeAt-f8xVGno(LayoutNodeLayoutDelegate.kt:765)`,
      `${PLACEABLE}.access$placeAt-f8xVGno(Placeable.kt:35)`,
      `${PLACEABLE}$PlacementScope.place(Placeable.kt:618)`,
    ],
    count: 1,
  },
  'java-exception-time-format.txt': {
    kind: 'java',
    app: MUSIC,
    pid: 28448,
    time: '2026-05-24 02:25:44.076',
    cause: `android.app.ForegroundServiceStartNotAllowedException: Service.startForeground() not allowed due to mAllowStartForeground false: service ${MUSIC}/${SERVICE}`,
    wrappedIn: expect.stringMatching(/^java.lang.RuntimeException: Unable to start service /),
    frames: [
      `${SERVICE}.showNotification(MusicPlayerService.kt:207)`,
      `${SERVICE}.showNotification$default(MusicPlayerService.kt:180)`,
      `${SERVICE}.onStartCommand(MusicPlayerService.kt:224)`,
    ],
    count: 2,
  },
  'native-tombstone-threadtime-utf16.txt': {
    kind: 'native',
    app: '/apex/com.android.art/bin/artd',
    pid: 8588,
    time: '2026-08-27 17:45:47.715',
    thread: 'binder:8588_3',
    cause: 'SIGBUS (BUS_ADRERR)',
    frames: [
      'libart.so+0x444158 art::ComputeAndCheckTypeLookupTableData',
      'libart.so+0x4446a4 art::OatFileBackedByVdex::Open',
      'libart.so+0x4442e8 art::OatFile::OpenFromVdex',
      'libart.so+0x5116d8 art::OatFileAssistant::OatFileInfoBackedByVdex::LoadFile',
      'libart.so+0x44077c art::OatFileAssistant::OatFileInfo::GetFile',
    ],
    count: 3,
  },
  'native-tombstone-threadtime.txt': {
    kind: 'native',
    app: CAMERA,
    pid: 1304,
    time: '2026-07-27 09:55:16.109',
    thread: 'binder:1304_2',
    cause: 'SIGABRT: ubsan: add-overflow by 0x000000769ec8f7f4',
    frames: [
      'libumd-adaptor.so+0x387f0 Yuy2DataProcessor::processData',
      'libumd-adaptor.so+0x2352c UmdCamera::StreamCb',
      'libumd-adaptor.so+0x231e4 std::__1::__function::__func::operator',
      'libcamera_adaptor.so+0x39a54 camera::adaptor::Camera3Stream::ReturnBufferToClient',
      'libcamera_adaptor.so+0x21038 camera::adaptor::Camera3DeviceClient::ReturnOutputBuffers',
    ],
    count: 1,
  },
  'tombstone-file-unity-app.txt': {
    kind: 'native',
    app: 'us.zoom.sdkexample',
    pid: 20121,
    thread: 'UnityMain',
    cause: 'SIGABRT',
    frames: [
      'libil2cpp.so+0x1fcb93c std::get_unexpected',
      'libil2cpp.so+0x1fcba8c',
      'libil2cpp.so+0x1fcb9f4',
      'libil2cpp.so+0x1fcb978 std::terminate',
      'libil2cpp.so+0x1fcbb9c std::set_unexpected',
    ],
    count: 1,
  },
};

const drew = (frames: number, janky: number, [p50, p90, p95, p99]: number[]) => ({
  viewFrames: { frames, janky, percentilesMs: { p50, p90, p95, p99 } },
});
const front = (activity: string, ...empty: number[]) => ({
  activities: [{ display: 0, activity }, ...empty.map((display) => ({ display }))],
});

/** By folder: its section, and what each file holds. An empty object is "no data". */
const DUMPS: Record<string, [SectionName, Record<string, object>]> = {
  'dumpsys-meminfo': [
    'meminfo',
    {
      'android14-mediatek-t865.txt': {
        memory: {
          pssKb: 179_963,
          rssKb: 292_967,
          swapKb: 149,
          javaHeapKb: 21_644,
          nativeHeapKb: 82_432,
          graphicsKb: 41_159,
          views: 46,
          activities: 1,
        },
      },
      'emulator.txt': {
        memory: {
          pssKb: 112_178,
          rssKb: 178_512,
          swapKb: 72_684,
          javaHeapKb: 4700,
          nativeHeapKb: 8296,
          graphicsKb: 0,
          views: 7,
          activities: 1,
        },
      },
      'header-only.txt': {},
      'not-running.txt': {},
    },
  ],
  'dumpsys-gfxinfo': [
    'gfxinfo',
    {
      'framestats-android14-t865.txt': drew(377, 62, [18, 150, 150, 200]),
      'framestats-bom.txt': drew(516, 113, [11, 31, 65, 101]),
      'no-frames.txt': {},
      'summary-emulator.txt': drew(38, 37, [65, 400, 950, 1800]),
      'summary-tv.txt': drew(2903, 772, [9, 73, 109, 150]),
    },
  ],
  'dumpsys-battery': [
    'battery',
    {
      'emulator.txt': {
        battery: { percent: 100, status: 'charging', plugged: 'AC', celsius: 25, millivolts: 5000 },
      },
      'no-battery.txt': {},
      'old-phone.txt': {
        battery: { percent: 44, status: 'charging', plugged: 'USB', celsius: 28, millivolts: 3872 },
      },
      'phone-discharging.txt': {
        battery: { percent: 100, status: 'discharging', celsius: 27, millivolts: 4318 },
      },
    },
  ],
  'dumpsys-activity-activities': [
    'activity',
    {
      'android9-car-five-displays.txt': front(
        'com.beantechs.vehiclecenter/.activity.MainActivity',
        1,
        2,
        3,
        4096,
      ),
      'emulator-launcher.txt': front(
        'com.google.android.apps.nexuslauncher/.NexusLauncherActivity',
      ),
      'mediatek.txt': front('com.mediatek.camera/.CameraLauncher'),
    },
  ],
};

describe.skipIf(!needs.corpus)('real output', () => {
  test('every log gives the crash that it holds', async () => {
    expect(corpusNames('shell/logcat').toSorted()).toEqual(Object.keys(CRASHES).toSorted());
    for (const [name, crash] of Object.entries(CRASHES)) {
      const text = textOf('logcat', name);
      // A tombstone file reaches the log a line at a time.
      const log = name.startsWith('tombstone-file')
        ? logged('12-11 03:04:53.761', 20121, 'E CRASH', text).join('\n')
        : text;
      const { crashes } = await readCrashes(answering({ logcat: log }));
      expect(crashes, name).toMatchObject([crash]);
    }
  });

  test.each(Object.entries(DUMPS))('every file of %s', async (folder, [section, files]) => {
    expect(corpusNames(`shell/${folder}`).toSorted()).toEqual(Object.keys(files).toSorted());
    for (const [name, expected] of Object.entries(files)) {
      const device = answering({ dumpsys: textOf(folder, name) });
      const { values, notes } = await collectDiagnostics(device, { sections: [section], app: APP });
      expect(values, name).toEqual(expected);
      expect(notes).toEqual([]);
    }
  });

  test('input devices are named once each', async () => {
    const device = answering({ dumpsys: textOf('dumpsys-input', 'honor-phone.txt') });
    const { values } = await collectDiagnostics(device, { sections: ['input'] });
    expect(values.inputDevices).toEqual([
      'input_mt_wrapper',
      'fingerprint',
      'pmic_pwrkey_resin',
      'gpio-keys',
      'pmic_resin',
      'pmic_pwrkey',
      'Virtual',
    ]);
  });

  // The percentiles that Android states are the witness for those worked out from its histogram.
  test.each([
    ['framestats-android14-t865.txt', 377, 16.4, [18, 150, 150, 200]],
    ['framestats-bom.txt', 516, 21.9, [11, 31, 65, 101]],
    ['summary-emulator.txt', 38, 97.4, [65, 400, 950, 1800]],
    ['summary-tv.txt', 2903, 26.6, [9, 73, 109, 150]],
  ])('a period that ends in %s', async (name, frames, jankyPercent, [p50, p90, p95, p99]) => {
    const dumps = [textOf('dumpsys-gfxinfo', 'no-frames.txt'), textOf('dumpsys-gfxinfo', name)];
    const device = answering({ pidof: '7', 'dumpsys gfxinfo': () => dumps.shift()! });
    expect((await measurePerformance(device, APP, 0.01)).frames).toMatchObject([
      { source: 'views', frames, jankyPercent, percentilesMs: { p50, p90, p95, p99 } },
    ]);
  });
});
