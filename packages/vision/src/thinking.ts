// Thinking counts against the output limit, and at a model's usual level it can use all of it, which
// leaves an answer that is billed and empty. A model refuses a level that it lacks with HTTP 400,
// so only the models below are sent one.

/**
 * `reasoning_effort` in OpenAI's SDK. GPT-5.6 takes `medium` by default, and has no `minimal`.
 * Runware's chat endpoint takes OpenAI's parameters (runware.ai/docs/tools/compatible-apis).
 */
export function openAiThinking(model: string): object {
  return /^(gpt-|openai:gpt@)5\.6(-(sol|terra|luna))?$/.test(model)
    ? { reasoning_effort: 'none' }
    : {};
}

/** `thinking` in Anthropic's SDK. Haiku 5.5 thinks unless told not to, and Haiku 4.5 only if asked. */
export function anthropicThinking(model: string): object {
  return /^claude-haiku-5-5(-\d{8})?$/.test(model) ? { thinking: { type: 'disabled' } } : {};
}

/** `ThinkingLevel` in Google's SDK. Gemini 2 has no levels, and not every Flash or Pro has `MINIMAL`. */
export function geminiThinking(model: string): object {
  const [, family] = /^gemini-3(?:\.\d+)?-(flash-lite|flash|pro)(-preview)?$/.exec(model) ?? [];
  if (!family) return {};
  return { thinkingConfig: { thinkingLevel: family === 'flash-lite' ? 'MINIMAL' : 'LOW' } };
}
