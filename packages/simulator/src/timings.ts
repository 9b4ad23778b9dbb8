/** `realistic` is an older name for `usb`. */
export type Latency = 'none' | 'usb' | 'wifi' | 'realistic';

/**
 * A mid-range phone at 1080x2400 on USB. The figures are extrapolated from published ones or
 * guessed, and none was measured here. A command's time comes on top of `shellMs`.
 */
const USB = {
  /** Any command line. */
  shellMs: 35,
  /** The time that a megabyte takes on the link, which is 30 MB/s. */
  megabyteMs: 1000 / 30,
  /** `settings`, `wm`, `cmd`, and `am` and `pm`, which are scripts that call `cmd`. */
  serviceMs: 25,
  /** A `dumpsys`, or each part of `dumpsys window`. */
  dumpsysMs: 60,
  windowDumpBytes: 50_000,
  displayDumpBytes: 100_000,
  inputMs: 60,
  /** On API 30, `input` starts a JVM. */
  inputJvmMs: 650,
  /** `uiautomator dump` starts a JVM, waits for a second without events, and walks the tree. */
  dumpStartMs: 1050,
  dumpQuietMs: 1000,
  treeWalkMs: 150,
  screencapRawMs: 200,
  screencapPngMs: 1200,
  screencapPngBytes: 1_500_000,
  /** Starting one of toybox's programs, such as `cat`. */
  toolMs: 10,
  /** Writing into the page cache at 250 MB/s, and hashing at 400 MB/s. */
  splitMegabyteMs: 4,
  /** Making a file and removing it again. */
  splitFileMs: 0.15,
  md5MegabyteMs: 2.5,
  /** With these, `screencap | gzip -1` takes the published 800 ms on Wi-Fi, and is as large as a PNG. */
  gzipMegabyteMs: 50,
  gzipShare: 1 / 7,
  agentStartMs: 800,
  agentTapMs: 6,
  /** A frame from a mirror display that has to be made first, and from one that is kept. */
  newMirrorFrameMs: 250,
  warmMirrorFrameMs: 53,
  /** The part of that time in which 10 MB are copied out of the mirror. The rest is encoding. */
  mirrorCopyMs: 5,
  /** The agent's digests of a frame's tiles, the start of each JPEG, and deflating a tree. */
  tileDigestsMs: 5,
  jpegStartMs: 1,
  deflateMegabyteMs: 50,
  /** The agent's list of windows with their roots, and no more of their trees. */
  windowListMs: 5,
  /** The JPEG bytes of a pixel at quality 90: medians of real screenshots of games and of apps. */
  gameJpegPixelBytes: 0.29,
  appJpegPixelBytes: 0.056,
  scaledAppJpegPixelBytes: 0.096,
  /** The least and the most time that a new activity takes to show its window. */
  leastSilenceMs: 150,
  mostSilenceMs: 400,
  /** The length of Android's `activity_open_enter`. */
  activityAnimationMs: 450,
  coldStartMs: 1500,
};

export type Timings = Readonly<typeof USB>;

const NONE = Object.fromEntries(Object.keys(USB).map((name) => [name, 0])) as Timings;

const TIMINGS: Record<Latency, Timings> = {
  none: NONE,
  usb: USB,
  wifi: { ...USB, shellMs: 70, megabyteMs: 1000 / 5 },
  realistic: USB,
};

/** Times that Android and its libraries fix, which apply at any latency. */
export const FIXED_MS = {
  /** The default transition of Compose's `NavHost`. */
  composeFade: 700,
  /** How long an accessibility client waits for an app's answer. */
  queryTimeout: 5000,
  clipboardPreview: 6000,
};

export function timingsOf(latency: Latency = 'none'): Timings {
  if (Object.hasOwn(TIMINGS, latency)) return { ...TIMINGS[latency] };
  throw new RangeError(`The simulator's latency is none, usb or wifi, not ${latency}`);
}
