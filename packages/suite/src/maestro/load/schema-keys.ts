import * as z from 'zod';

/** The keys that a schema takes in the map that `path` leads to. */
export function keysAt(schema: z.core.$ZodType, path: readonly PropertyKey[]): string[] {
  const [key, ...rest] = path;
  if (schema instanceof z.ZodObject) {
    const shape: z.core.$ZodShape = schema.shape;
    if (key === undefined) return Object.keys(shape);
    const inner = shape[String(key)];
    return inner ? keysAt(inner, rest) : [];
  }
  if (schema instanceof z.ZodArray) return keysAt(schema.element, rest);
  return [...new Set(wrappedBy(schema).flatMap((inner) => keysAt(inner, path)))];
}

function wrappedBy(schema: z.core.$ZodType): readonly z.core.$ZodType[] {
  if (schema instanceof z.ZodPipe) return [schema.in, schema.out];
  if (schema instanceof z.ZodUnion) return schema.options;
  const wraps =
    schema instanceof z.ZodOptional ||
    schema instanceof z.ZodDefault ||
    schema instanceof z.ZodLazy;
  return wraps ? [schema.unwrap()] : [];
}
