import { Validator } from '@cfworker/json-schema';
import { isRecord, parseJson, quote, withDeadline } from '@thumbwright/core';
import { query, type JsonValue } from 'jsonpath-rfc9535';
import type { HostAccess } from '../host.ts';
import { bad } from '../problems.ts';
import { textOf } from '../project/text.ts';
import type { Api } from '../project/types.ts';
import { interpolate, parseExpression, type Expression, type Scope } from './expression.ts';
import { apiFailed as failed, describeRequest, httpUrl, send, type HttpRequest } from './http.ts';
import { isTrue } from './values.ts';

export const parseAssertion = (condition: string): Expression =>
  parseExpression(condition, (word) => word === '$');

/** `path` is JSONPath, or plain names with dots between them. */
export function select(json: unknown, path: string): unknown {
  if (!path.startsWith('$')) {
    const step = (value: unknown, key: string): unknown =>
      typeof value === 'object' && value !== null
        ? Object.entries(value).find(([name]) => name === key)?.[1]
        : undefined;
    return (path.match(/[^.[\]]+/g) ?? []).reduce(step, json);
  }
  try {
    return query(json as JsonValue, path)[0];
  } catch {
    throw bad(`${quote(path, 80)} is not JSONPath`, "Write it as $.items[0].name or $['a-b'].");
  }
}

export function urlOf({ baseUrl, endpoint }: Api, scope: Scope, host: HostAccess): URL {
  const path = interpolate(endpoint, scope);
  const text = /^https?:\/\//i.test(path) ? path : interpolate(baseUrl, scope) + path;
  const url = httpUrl(text);
  if (!url) {
    throw bad('the API has no usable address', 'Give an http(s) base_url with no user in it.');
  }
  host.checkUrl(url);
  return url;
}

/** Calls an API and checks its answer. Headers, bodies and query strings are never reported. */
export async function invoke(
  api: Api,
  scope: Scope,
  host: HostAccess,
  signal: AbortSignal,
): Promise<{ summary: string; extracted: [string, string][] }> {
  const url = urlOf(api, scope, host);
  const what = describeRequest(api.method, url);
  const { status, text } = await withDeadline(
    { what, timeoutMs: api.timeoutMs, signal },
    (within) => send(url, requestOf(api, scope), host, within),
  );
  const summary = `${what} answered ${status}`;
  if (api.expectedStatus === undefined ? status >= 400 : status !== api.expectedStatus) {
    throw failed(api.expectedStatus ? `${summary}, not ${api.expectedStatus}` : summary);
  }
  const json = parseJson(text);
  const at = (path: string): unknown => {
    if (json === undefined) throw failed(`${summary}, but not with JSON`);
    const value = select(json, path);
    if (value === undefined) throw failed(`${summary}, with nothing at ${quote(path, 80)}`);
    return value;
  };
  const fault = api.schema && new Validator(api.schema, '2019-09').validate(at('$')).errors.at(-1);
  if (fault) {
    throw failed(`${summary}, but ${fault.instanceLocation} breaks the schema (${fault.keyword})`);
  }
  for (const { path, condition } of api.assertions) {
    const value = at(path);
    const withValue: Scope = { variable: (name) => scope.variable(name), word: () => value };
    if (!isTrue(parseAssertion(condition)(withValue))) {
      throw failed(`${summary}, but ${quote(condition, 80)} does not hold for ${quote(path, 80)}`);
    }
  }
  const extracted = Object.entries(api.extract);
  return { summary, extracted: extracted.map(([name, path]) => [name, textOf(at(path))]) };
}

function requestOf(api: Api, scope: Scope): HttpRequest {
  const filled = (value: unknown): unknown =>
    JSON.parse(JSON.stringify(value), (_, each: unknown) =>
      typeof each === 'string' ? interpolate(each, scope) : each,
    );
  const headers = filled(api.headers) as Record<string, string>;
  if (api.body === undefined || /^(GET|HEAD)$/.test(api.method))
    return { method: api.method, headers };
  const body = filled(api.body);
  const form = headers['content-type']?.includes('x-www-form-urlencoded') && isRecord(body);
  return {
    method: api.method,
    headers: { 'content-type': 'application/json', ...headers },
    body: form
      ? new URLSearchParams(Object.entries(body).map(([k, v]): [string, string] => [k, textOf(v)]))
      : textOf(body),
  };
}
