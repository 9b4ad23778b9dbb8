import { asError, type Display, type Frame, type Rect } from '@thumbwright/core';
import { rememberFrame } from '@thumbwright/device';
import { encodeImage, encodePng } from '@thumbwright/imaging';
import type { Artifact, Context, DeviceContext, Report } from '@thumbwright/runtime';

/** Saves a frame at full size. The picture is still worth having if that fails, so it only says why. */
export async function saveOriginal(
  { session }: Context,
  id: string,
  frame: Frame,
): Promise<{ artifact?: Artifact; notes: string[] }> {
  try {
    const artifact = await session.artifacts.save(`${id}.png`, await encodePng(frame));
    return { artifact, notes: [] };
  } catch (error) {
    return { notes: [asError(error).message] };
  }
}

interface Drawing {
  frame: Frame;
  display: Display;
  /** The part of the display that it covers. */
  shows: Rect;
  legend: string;
}

/** Saves a drawing made on a frame, and puts it in the reply unless images are off. */
export async function showDrawing(
  context: DeviceContext,
  { frame, display, shows, legend }: Drawing,
): Promise<Required<Pick<Report, 'lines' | 'notes' | 'data'>> & Pick<Report, 'image'>> {
  const { images, imageFormat: format, imageQuality: quality } = context.settings;
  const id = context.session.nextId('f');
  const [image, { artifact, notes }] = await Promise.all([
    images ? encodeImage(frame, { format, quality }) : undefined,
    saveOriginal(context, id, frame),
  ]);
  const { width, height } = image ?? frame;
  rememberFrame(context.state.memory, { id, display, picture: { width, height }, shows });
  if (!images) notes.push('images are off (--no-images), so the picture was only saved');
  const original = artifact ? `; original ${artifact.uri}` : '';
  return {
    lines: [`${id} ${width}x${height}: ${legend}${original}`],
    image,
    notes,
    data: { frame: id, original: { uri: artifact?.uri, path: artifact?.path } },
  };
}
