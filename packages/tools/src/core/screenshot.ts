import { sizeOf, type Size } from '@thumbwright/core';
import { rememberFrame } from '@thumbwright/device';
import { cropFrame, drawAsText, isBlack } from '@thumbwright/imaging';
import { displayTool, whole, type Report } from '@thumbwright/runtime';
import * as z from 'zod';
import { encodeAndSave, saveOriginal, type Saved } from '../pictures.ts';
import { regionTarget } from '../shared.ts';

const BANDS = new Map([
  ['all', '0%,0%..100%,100%'],
  ['top', '0%,0%..100%,33.3%'],
  ['mid', '0%,33.3%..100%,66.7%'],
  ['bot', '0%,66.7%..100%,100%'],
]);

/** A phone is tall, so a band of it is the usual crop: a third by name, or `0.3,0.6` of its height. */
function cropTarget(crop: string): string {
  const [, from, to] = /^(0|0?\.\d+)\s*,\s*(1|1\.0+|0?\.\d+)$/.exec(crop) ?? [];
  const percent = (share: string): string => `${(Number(share) * 100).toFixed(2)}%`;
  return from && to ? `0%,${percent(from)}..100%,${percent(to)}` : (BANDS.get(crop) ?? crop);
}

export const screenshot = displayTool({
  name: 'screenshot',
  description:
    'See the screen as an image, or drawn in characters. For looks and layout; observe is better for reading. Its points are targets: f3:x,y.',
  effect: 'read',
  args: {
    mode: z
      .enum(['image', 'palette', 'ramp', 'ansi'])
      .optional()
      .describe('palette: a glyph per colour; ramp: brightness; ansi: small crops only'),
    crop: z.string().optional().describe('An element or region target, or top, mid, bot'),
    size: whole(1, 10_000).optional().describe('Long edge in pixels, or columns of text'),
    colors: whole(2, 16).optional().describe('For palette; default 8'),
  },
  targets: ({ crop }) => (crop === undefined ? [] : [cropTarget(crop)]),
  async run(args, context) {
    const { device, state, session, settings, signal } = context;
    const { images } = settings;
    const wanted = args.mode ?? (images ? 'image' : 'palette');
    const mode = wanted === 'image' && !images ? 'palette' : wanted;
    const crop = args.crop === undefined ? undefined : cropTarget(args.crop);
    const { display, frame, region } = await device.screenshot({
      crop,
      quality: 'fastest',
      withBars: false,
      display: args.display,
      signal,
    });
    const part = crop === undefined ? frame : cropFrame(frame, region);

    const id = session.nextId('f');
    const draw = async (): Promise<Size & Saved & Pick<Report, 'image' | 'lines'>> => {
      if (mode === 'image') {
        const encoded = await encodeAndSave(context, id, part, args.size);
        return { ...encoded.image, ...encoded };
      }
      const columns = mode === wanted ? args.size : undefined;
      const drawn = await drawAsText(part, { mode, columns, colors: args.colors });
      const saved = await saveOriginal(context, id, part);
      return { ...drawn, ...saved, lines: [...drawn.legend, ...drawn.lines] };
    };
    const { width, height, image, lines = [], artifact, notes } = await draw();
    rememberFrame(state.memory, { id, display, picture: { width, height }, shows: region });

    if (mode !== wanted) notes.push('images are off (--no-images), so this is drawn in characters');
    if (isBlack(frame))
      notes.push('the picture is all black: the display is off or hides its content. Use observe');
    const shows = crop === undefined ? `${part.width}x${part.height}` : regionTarget(region);
    const head = `${id} ${width}x${height}${image ? '' : ' characters'} of display ${display.id} ${shows}; tap a point as ${id}:x,y`;
    return {
      lines: [artifact ? `${head}; original ${artifact.uri}` : head, ...lines],
      image,
      notes,
      display: display.id,
      data: {
        frame: id,
        width,
        height,
        original: { ...sizeOf(region), uri: artifact?.uri, path: artifact?.path },
      },
    };
  },
});
