import type { ApprovalSubject } from './approvals.ts';

// Controls, bidi overrides, line separators and whatever else draws as nothing.
const INVISIBLE = /[\p{C}\p{Zl}\p{Zp}\p{Default_Ignorable_Code_Point}]/gu;

/** Describes a call for the person who approves it: in full, with invisible characters escaped. */
export function describeSubject({
  tool,
  device,
  args,
  preview,
  requester,
  asker,
}: ApprovalSubject): string[] {
  return [
    `This would ${preview}.`,
    `  tool: ${tool}`,
    ...(device === undefined ? [] : [`  device: ${device}`]),
    ...(requester === undefined ? [] : [`  asked by: ${requester}`]),
    ...(asker?.client === undefined ? [] : [`  client: ${JSON.stringify(asker.client)}`]),
    ...(asker ? [`  session: ${asker.name}, ${asker.session}`] : []),
    ...Object.entries(args)
      .filter(([, value]) => value !== undefined)
      .map(([name, value]) => `  ${name}: ${JSON.stringify(value)}`),
  ].map((line) =>
    line.replace(INVISIBLE, (character) => `\\u{${character.codePointAt(0)?.toString(16)}}`),
  );
}
