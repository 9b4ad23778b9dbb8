import type { Subject } from './approvals.ts';

// Controls, bidi overrides, line separators and whatever else draws as nothing.
const UNSEEN = /[\p{C}\p{Zl}\p{Zp}\p{Default_Ignorable_Code_Point}]/gu;

/** A call as a person must see it before saying yes: whole, and with nothing able to hide. */
export function describeSubject({ tool, device, args, preview, requester }: Subject): string[] {
  return [
    `This would ${preview}.`,
    `  tool: ${tool}`,
    ...(device === undefined ? [] : [`  device: ${device}`]),
    ...(requester === undefined ? [] : [`  asked by: ${requester}`]),
    ...Object.entries(args)
      .filter(([, value]) => value !== undefined)
      .map(([name, value]) => `  ${name}: ${JSON.stringify(value)}`),
  ].map((line) => line.replace(UNSEEN, (unseen) => `\\u{${unseen.codePointAt(0)?.toString(16)}}`));
}
