// A simulated device that shows a test's layout in every app.
import { SimulatedDevice } from '@thumbwright/simulator';
import type { App, Page } from '../../../packages/simulator/src/apps/app.ts';
import type { Embedded, VirtualNode } from '../../../packages/simulator/src/ui/view.ts';
import { BROWSER, PERMISSIONS, type Drivers } from './device-events.ts';
import { advanceTexts, allOf, click, scroll, type LayoutElement } from './layout.ts';
import { Recorder } from './recorder.ts';
import type { Scenario } from './tests.ts';

/** The app that is in front when a flow starts. */
const FIRST_APP = 'com.example.first';
const ignore = (): void => undefined;

function nodesOf(element: LayoutElement): VirtualNode[] {
  const { bounds, id, text, checked, selected, focused } = element;
  const children = element.children.flatMap(nodesOf);
  if (!bounds) return children;
  // Android reports no view without an area.
  const right = Math.max(bounds.right, bounds.left + 1);
  const bottom = Math.max(bounds.bottom, bounds.top + 1);
  const view = {
    className: 'android.view.View',
    id,
    text,
    checked: checked || undefined,
    selected,
    focused: focused || undefined,
    disabled: !element.enabled,
    onClick: element.clickable ? ignore : undefined,
  };
  return [{ view, box: { ...bounds, right, bottom }, children }];
}

/** A surface hides the system's bars, which the fake driver's screen does not have. */
function pageOf(layout: LayoutElement, { width, height }: Drivers, recorder: Recorder): Page {
  const nodes = nodesOf(layout);
  const embedded: Embedded = {
    nodes: () => nodes,
    touch: ignore,
    key: (name, text) => (name === 'DEL' ? recorder.onErase() : text && recorder.onText(text)),
    insert: (text) => recorder.onText(text),
  };
  const display = { left: 0, top: 0, right: width, bottom: height };
  const paint = { kind: 'fill', clip: display, radius: 0, opacity: 1 } as const;
  const draw: NonNullable<Page['surface']>['draw'] = () => [
    { ...paint, box: display, color: 0xffffff },
    ...allOf(layout).flatMap(({ bounds: box, color }) => (box ? { ...paint, box, color } : [])),
  ];
  return {
    content: { className: 'android.view.View', height: 'rest', embedded },
    surface: { draw, touch: ignore, key: ignore, moveStick: ignore, back: () => true },
  };
}

export function stage(
  { layout, apps, unrun }: Scenario,
  drivers: Drivers,
  serial: string,
  flowApp: string,
): { device: SimulatedDevice; recorder: Recorder } {
  const device = new SimulatedDevice({ serial, size: drivers, density: 160, displays: 1 });
  const { packages, tasks } = device.phone;
  const { expected } = unrun;
  const expects = (kind: string): boolean => expected.some((event) => event.kind === kind);
  const recorder = new Recorder(device, {
    onTap: (x, y) => click(layout, x, y),
    onSwipe: (x, y) => scroll(layout, x, y),
    onRead: () => advanceTexts(layout),
  });
  advanceTexts(layout);

  // The chooser shows when two apps take a link.
  const linkTakers = expects('link past the chooser') ? [BROWSER, flowApp] : [BROWSER];
  const named = expected.flatMap(({ app }) => app ?? []);
  const installed = new Set([FIRST_APP, ...apps, ...named, ...linkTakers]);

  for (const [at, packageName] of [...installed].entries()) {
    const render = (): Page => pageOf(layout, drivers, recorder);
    const app: App = {
      packageName,
      activity: '.MainActivity',
      label: packageName,
      uid: 10300 + at,
      color: 0,
      links: linkTakers.includes(packageName) ? /^https?:/ : undefined,
      screens: [{ name: 'layout', stateIn: () => ({}), render }],
    };
    packages.add(app);
    // Each permission starts in the other state than is expected, so that it has to be set.
    const wanted = expected.find((event) => event.kind === 'permissions')?.granted as
      Record<string, boolean> | undefined;
    const inFull = (names: string[]): string[] => names.map((name) => `android.permission.${name}`);
    Object.assign(packages.find(packageName) ?? {}, {
      permissions: inFull(PERMISSIONS),
      users: [{ id: 0, granted: inFull(PERMISSIONS.filter((name) => wanted?.[name] === false)) }],
    });
    if (packageName !== FIRST_APP) continue;
    tasks.launch(app, 0);
    tasks.transitions.finish(0);
  }
  return { device, recorder };
}
