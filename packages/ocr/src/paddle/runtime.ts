import { createRequire } from 'node:module';
import { availableParallelism } from 'node:os';
import sharp from 'sharp';
import type { Frame, Size } from '@thumbwright/core';

export interface Tensor {
  data: Float32Array;
  dims: readonly number[];
}

/** The part of onnxruntime-node that is used. It is optional, so its own types may be absent. */
interface Runtime {
  Tensor: new (type: 'float32', data: Float32Array, dims: number[]) => Tensor;
  InferenceSession: {
    create(
      path: string,
      options: object,
    ): Promise<{
      inputNames: string[];
      run(inputs: Record<string, Tensor>): Promise<Record<string, Tensor>>;
    }>;
  };
}

/** Runs a model on a frame, stretched to `size`. */
export type Model = (frame: Frame, size: Size) => Promise<Tensor>;

/** What each of blue, green and red is shifted and divided by, on a scale of 0 to 1. */
export interface Normalisation {
  mean: number[];
  deviation: number[];
}

export async function loadModel(
  runtimePath: string,
  path: string,
  normalisation: Normalisation,
): Promise<Model> {
  const runtime = createRequire(import.meta.url)(runtimePath) as Runtime;
  const session = await runtime.InferenceSession.create(path, {
    intraOpNumThreads: Math.min(4, availableParallelism()),
    // Idle threads would otherwise spin, and take the processor from an emulator.
    extra: { session: { intra_op: { allow_spinning: '0' } } },
  });
  return async (frame, size) => {
    const planes = await toPlanes(frame, size, normalisation);
    const input = new runtime.Tensor('float32', planes, [1, 3, size.height, size.width]);
    const [output] = Object.values(await session.run({ [session.inputNames[0] ?? 'x']: input }));
    if (!output) throw new Error(`${path} gave no output`);
    return output;
  };
}

/** PaddleOCR was trained through OpenCV, whose order is blue, green, red. */
async function toPlanes(
  { width, height, data }: Frame,
  size: Size,
  { mean, deviation }: Normalisation,
): Promise<Float32Array> {
  // Alpha goes first, in a pass of its own: a capture may leave it at zero, and resizing would multiply by it.
  const opaque = await sharp(data, { raw: { width, height, channels: 4 } })
    .removeAlpha()
    .raw()
    .toBuffer();
  const rgb = await sharp(opaque, { raw: { width, height, channels: 3 } })
    .resize(size.width, size.height, { fit: 'fill' })
    .raw()
    .toBuffer();
  const count = size.width * size.height;
  const planes = new Float32Array(3 * count);
  for (let plane = 0; plane < 3; plane++) {
    const [shift, divisor] = [mean[plane] ?? 0, deviation[plane] ?? 1];
    for (let i = 0; i < count; i++) {
      planes[plane * count + i] = ((rgb[3 * i + 2 - plane] ?? 0) / 255 - shift) / divisor;
    }
  }
  return planes;
}
