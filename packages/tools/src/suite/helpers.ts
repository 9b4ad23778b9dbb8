// Tools that only suites and resources call, so that they take no room in a client's list.
import { ThumbwrightError, type UiNode } from '@thumbwright/core';
import { encodeImage, paintOver } from '@thumbwright/imaging';
import { deviceTool, displayTool, whole } from '@thumbwright/runtime';
import * as z from 'zod';

export const measureDisplay = displayTool({
  name: 'measure_display',
  description: "Give the device's id, whether it is a browser, and a display's size.",
  effect: 'read',
  args: {},
  async run({ display = 0 }, { device, signal }) {
    const found = (await device.displays({ signal })).find(({ id }) => id === display);
    const { driver } = device;
    const about = { device: driver.id, browser: driver.translate !== undefined };
    if (found) return { data: { ...about, width: found.width, height: found.height } };
    throw new ThumbwrightError(
      'UNKNOWN_DISPLAY',
      `there is no display ${display}`,
      'See list_devices.',
    );
  },
});

export const takePicture = displayTool({
  name: 'take_picture',
  description: 'Take a picture for a report, with every element that shows a secret painted over.',
  effect: 'read',
  args: { size: whole(1, 10_000).optional() },
  async run({ size, display }, { device, session: { secrets }, signal }) {
    const { frame } = await device.screenshot({ display, quality: 'steady', signal });
    const elements = secrets.any ? (await device.observe({ display, signal })).elements : [];
    // A password field shows its last character for a moment.
    const hidden = elements
      .filter(({ password, label, value }) => password || secrets.within([label, value]))
      .map(({ bounds }) => bounds);
    const shown = hidden.length > 0 ? paintOver(frame, hidden) : frame;
    return { image: await encodeImage(shown, { longEdge: size, quality: 70 }) };
  },
});

export const readSource = displayTool({
  name: 'read_source',
  description: "Give a display's tree as XML.",
  effect: 'read',
  args: {},
  async run({ display }, { device, session: { secrets }, signal }) {
    const { attributes } = await import('@thumbwright/suite');
    const { views } = (await device.inspect({ display, signal })).tree.index;
    const write = (node: UiNode, indent: string): string[] => {
      const named = Object.entries({ class: node.className, ...node.attributes });
      const legal = Object.fromEntries(named.filter(([name]) => /^[a-z][\w-]*$/i.test(name)));
      const tag = `${indent}<node${attributes(secrets.maskAll(legal))}`;
      const inner = node.children.flatMap((child) => write(child, `${indent}  `));
      return inner.length > 0 ? [`${tag}>`, ...inner, `${indent}</node>`] : [`${tag}/>`];
    };
    const roots = views.filter(({ parent }) => !parent).flatMap(({ node }) => write(node, '  '));
    const lines = [
      '<?xml version="1.0" encoding="UTF-8"?>',
      '<hierarchy>',
      ...roots,
      '</hierarchy>',
    ];
    return { lines, data: { xml: lines.join('\n') } };
  },
});

export const executeScript = deviceTool({
  name: 'execute_script',
  description: 'Run a script in a page, or a command of Appium.',
  effect: 'change',
  args: { script: z.string().min(1), args: z.array(z.unknown()) },
  // A script can reach any app.
  apps: () => [],
  async run({ script, args }, { device: { driver }, signal }) {
    if (driver.execute) return { data: { result: await driver.execute(script, args, signal) } };
    const cause = `scripts need a browser or Appium, and this device is driven by ${driver.backend}`;
    throw new ThumbwrightError('UNSUPPORTED', cause, 'Use keywords, or --driver appium.');
  },
});

export const letGo = deviceTool({
  name: 'let_go',
  description: 'Lift every finger and key.',
  effect: 'local',
  args: {},
  async run(_, { device }) {
    await device.releaseAll();
    return {};
  },
});
