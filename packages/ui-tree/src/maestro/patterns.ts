// How Maestro compares a selector's `text` and `id`. See textMatches and idMatches:
// https://github.com/mobile-dev-inc/Maestro/blob/487407f6e/maestro-client/src/main/java/maestro/Filters.kt
import { compileJavaRegex, quoteJavaRegex } from '@thumbwright/core';
import { searchInTime } from '../time-limit.ts';

type TextTest = (text: string) => boolean;

/** A pattern that is not valid, such as `+1 555`, is taken literally. */
function compile(pattern: string): RegExp {
  try {
    return compileJavaRegex(pattern);
  } catch (error) {
    if (!(error instanceof SyntaxError)) throw error;
    return compileJavaRegex(quoteJavaRegex(pattern));
  }
}

export function textTest(pattern: string): TextTest {
  const regex = compile(pattern);
  const fits = (text: string): boolean => text === pattern || regex.test(text);
  return (text) => fits(text) || (text.includes('\n') && fits(text.replaceAll('\n', ' ')));
}

export function idTest(pattern: string): TextTest {
  const regex = compile(pattern);
  return (id) => regex.test(id) || regex.test(id.slice(id.lastIndexOf('/') + 1));
}

/** The texts that a selector's `text` matches. */
export function matchMaestroText(texts: readonly string[], pattern: string): string[] {
  return texts.length === 0 ? [] : searchInTime(pattern, () => texts.filter(textTest(pattern)));
}
