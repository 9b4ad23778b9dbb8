const CAMEL_CASE = /^[a-z]+([A-Z][a-z\d]*)+$/;

/** Replies spell their keys as arguments do. A key that is itself data, such as `ro.build.id`, stays. */
export function snakeKeys(value: unknown): unknown {
  if (Array.isArray(value)) return value.map(snakeKeys);
  if (!value || Object.getPrototypeOf(value) !== Object.prototype) return value;
  return Object.fromEntries(
    Object.entries(value).map(([key, each]) => [
      CAMEL_CASE.test(key) ? key.replace(/[A-Z]/g, (letter) => `_${letter.toLowerCase()}`) : key,
      snakeKeys(each),
    ]),
  );
}
