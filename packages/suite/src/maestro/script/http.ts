// The host's side of a script's `http`.
import { readFile, stat } from 'node:fs/promises';
import { basename, resolve } from 'node:path';
import { hasCode, parseJson, quote } from '@thumbwright/core';
import type { Secrets } from '@thumbwright/policy';
import { apiFailed, httpUrl, send } from '../../flow/http.ts';
import type { HostAccess } from '../../host.ts';
import type { HttpCall } from './messages.ts';
import { learnNamedSecrets } from './secret-names.ts';

const MAX_UPLOAD_BYTES = 50_000_000;

interface Access {
  host: HostAccess;
  secrets: Secrets;
  signal: AbortSignal;
  /** The script's folder, where the files of a form are looked for first. */
  folder?: string;
}

/** Gives the response in the shape that Maestro's scripts know. */
export async function callHttp(call: HttpCall, access: Access): Promise<unknown> {
  const { host, secrets, signal } = access;
  const url = httpUrl(call.url);
  const fields = [url?.searchParams ?? [], call.form ?? []].map((each) =>
    Object.fromEntries<unknown>(each),
  );
  learnNamedSecrets([call.headers, fields, fieldsOf(call.body)], secrets);
  if (!url) {
    const start = quote(call.url.replace(/[?#].*|[^/]*@/gs, ''), 80);
    throw apiFailed(`${start} is not an http(s) address with no user in it`);
  }
  host.checkUrl(url);
  const body = call.form ? await formOf(call.form, access) : call.body;
  const request = { method: call.method.toUpperCase(), headers: call.headers, body };
  const { status, headers, text } = await send(url, request, host, signal);
  learnNamedSecrets([headers, fieldsOf(text)], secrets);
  return { ok: status >= 200 && status < 300, status, body: text, headers };
}

/** The fields of a body that is JSON or a URL-encoded form. */
function fieldsOf(body = ''): unknown {
  if (/^[\w.%-]+=\S*$/.test(body)) return Object.fromEntries(new URLSearchParams(body));
  return parseJson(body);
}

async function formOf(parts: NonNullable<HttpCall['form']>, access: Access): Promise<FormData> {
  const form = new FormData();
  let total = 0;
  for (const [name, part] of parts) {
    if (typeof part === 'string') {
      form.append(name, part);
      continue;
    }
    const { path, size } = await findFile(part.filePath, access);
    total += size;
    if (total > MAX_UPLOAD_BYTES) throw apiFailed('the files of a multipartForm are over 50 MB');
    const file = new Blob([await readFile(path)], { type: part.mediaType });
    form.append(name, file, basename(part.filePath));
  }
  return form;
}

async function findFile(
  written: string,
  { host, folder }: Access,
): Promise<{ path: string; size: number }> {
  for (const place of folder === undefined ? [written] : [resolve(folder, written), written]) {
    try {
      const path = await host.locate(place);
      const found = await stat(path);
      if (found.isFile()) return { path, size: found.size };
    } catch (error) {
      if (hasCode(error, 'POLICY_DENIED')) throw error;
    }
  }
  throw apiFailed(`the multipartForm's file ${quote(written, 120)} does not exist`);
}
