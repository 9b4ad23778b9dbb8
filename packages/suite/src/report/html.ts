import type { CaseResult, Failure, RunResult, StepResult } from '../results.ts';
import { escapeMarkup as text } from './markup.ts';
import { failureText, placeOf, remarksOn, seconds, stepText, summaryOf } from './summary.ts';

/**
 * Past this many bytes, only failed and healed steps keep their screenshots, so that the page
 * still opens.
 */
const PICTURE_BUDGET = 50_000_000;
const MAX_OUTPUT = 2000;
const head = (withTargets: boolean): string =>
  `<th>Result</th><th>Step</th>${withTargets ? '<th class="target">Target</th>' : ''}<th class="wide">Verdict</th><th>Time</th><th class="wide">Screen</th>`;
const POLICY = "default-src 'none'; img-src data:; style-src 'unsafe-inline'";
const STYLE = `
:root { color-scheme: light dark; --line: #8884; --soft: light-dark(#59636e, #9ba5b0);
  --passed: light-dark(#17692f, #56d364); --failed: light-dark(#c01c28, #ff7b72);
  --healed: light-dark(#8a5a00, #e3b341); --skipped: var(--soft) }
body { font: 15px/1.45 system-ui, sans-serif; max-width: 72rem; margin: 2rem auto; padding: 0 1rem }
h1 { margin: 0; font-size: 1.6rem } p { margin: .25rem 0 } small, th { color: var(--soft) }
h1, summary, td, li, pre { overflow-wrap: anywhere }
details { border: 1px solid var(--line); border-radius: 8px; margin: .75rem 0; padding: 0 1rem; overflow-x: auto }
summary { cursor: pointer; padding: .7rem 0 } summary b { margin: 0 .5rem }
table { border-collapse: collapse; width: 100%; min-width: 40rem; table-layout: fixed }
th, td { text-align: left; vertical-align: top; padding: .5rem; border-top: 1px solid var(--line) }
th { font-size: .8rem } th:nth-child(1) { width: 4.5rem } th.target { width: 22% }
th.wide { width: 6rem } th:nth-last-child(2) { width: 4rem }
code, pre { font: .85rem ui-monospace, monospace; white-space: pre-wrap }
pre { margin: .4rem 0; padding: .4rem .6rem; border-left: 3px solid; background: #8881 }
.mark { font-weight: 600 } .passed { color: var(--passed) } .failed { color: var(--failed) }
.healed, .warned { color: var(--healed) } .skipped { color: var(--skipped) }
.shot { height: 6rem } .shot img { max-height: 100%; max-width: 100%; outline: 1px solid var(--line); cursor: zoom-in }
.shot img:focus { position: fixed; inset: 0; margin: auto; z-index: 1; max-height: 96vh; max-width: 96vw;
  box-shadow: 0 0 0 100vmax #000b; pointer-events: none }`;

const mark = (status: string): string => `<span class="mark ${status}">${status}</span>`;
const block = (kind: string, lines: readonly string[]): string =>
  `<pre class="${kind}">${text(lines.join('\n'))}</pre>`;
const failure = (error: Failure, lead = ''): string =>
  block('failed', [lead + failureText(error), ...error.details]);

function row(step: StepResult, withTarget: boolean, fits: (bytes: number) => boolean): string {
  const { depth, status, target, verdict, output, notes, healing, error } = step;
  const { screenshot, warnings } = step;
  const shown = screenshot && (error || healing || warnings || fits(screenshot.data.length));
  const source = shown
    ? `data:${text(screenshot.mimeType)};base64,${Buffer.from(screenshot.data).toString('base64')}`
    : '';
  const suggested = healing?.suggestedSteps.map((each) => `  ${stepText(each)}`) ?? [];
  if (suggested.length > 0) suggested.unshift('Write instead:');
  const about = [
    step.label ? `<p>${text(step.label)}</p>` : '',
    `<code>${text(stepText(step))}</code>`,
    `<p><small>${text(placeOf(step, ' · '))}</small></p>`,
    ...notes.map((note) => `<p><small>${text(note)}</small></p>`),
    output
      ? block('', [output.length > MAX_OUTPUT ? `${output.slice(0, MAX_OUTPUT)}…` : output])
      : '',
    warnings ? block('warned', warnings) : '',
    healing ? block('healed', [healing.summary, ...suggested]) : '',
    error ? failure({ ...error, at: undefined }) : '',
  ];
  return `<tr><td>${mark(healing && status === 'passed' ? 'healed' : status)}</td>
<td style="padding-left:${0.5 + Math.min(depth, 8) * 1.25}rem">${about.join('')}</td>
${withTarget ? `<td><code>${text(target ?? '')}</code></td>` : ''}<td>${text(verdict ?? '')}</td><td>${seconds(step.durationMs)}</td>
<td>${source && `<div class="shot"><img tabindex="0" alt="The screen after this step" src="${source}"></div>`}</td></tr>`;
}

function section(result: CaseResult, fits: (bytes: number) => boolean): string {
  const { name, hook, status, device, durationMs, reason, steps, error, retried, screenErrors } =
    result;
  const healed = steps.some(({ healing }) => healing);
  const warned = result.checkedNothing === true || steps.some(({ warnings }) => warnings);
  const withTargets = steps.some(({ target }) => target);
  const facts = [
    hook && 'hook',
    reason ?? seconds(durationMs),
    device,
    result.file,
    result.tags?.join(', '),
    retried.length > 0 && `attempt ${retried.length + 1}`,
  ];
  return [
    `<details${status === 'failed' || healed || warned ? ' open' : ''}><summary>${mark(status)}`,
    `<b>${text(name)}</b>${healed ? `${mark('healed')} ` : ''}${warned ? `${mark('warned')} ` : ''}<small>${text(facts.filter(Boolean).join(' · '))}</small></summary>`,
    ...remarksOn(result).map((remark) => block('warned', [remark])),
    ...retried.map((each, at) => failure(each, `Attempt ${at + 1}: `)),
    error && !steps.some((step) => step.error?.message === error.message) ? failure(error) : '',
    ...screenErrors.map(({ code, severity, match, description }) =>
      block('failed', [
        `${code}${severity && ` (${severity})`}: "${match}" is on the screen. ${description}`,
      ]),
    ),
    steps.length > 0
      ? `<table><tr>${head(withTargets)}</tr>${steps.map((step) => row(step, withTargets, fits)).join('\n')}</table>`
      : '',
    '</details>',
  ].join('\n');
}

/** The report is one file, which has no script and loads nothing. */
export function htmlOf(run: RunResult): string {
  let spent = 0;
  const sections = run.cases.map((each) =>
    section(each, (bytes) => (spent += bytes) <= PICTURE_BUDGET),
  );
  const remarks = [...run.notices];
  if (spent > PICTURE_BUDGET)
    remarks.push('later steps that passed have no screenshot, to keep this page small');
  const notices = remarks.map((notice) => `<li>${text(notice)}</li>`).join('');
  const good = !run.interrupted && run.cases.every(({ status }) => status !== 'failed');
  return `<!doctype html>
<html lang="en"><head><meta charset="utf-8"><meta name="viewport" content="width=device-width">
<meta http-equiv="Content-Security-Policy" content="${POLICY}">
<title>${text(`${run.name}: ${summaryOf(run)}`)}</title><style>${STYLE}</style></head>
<body><h1>${text(run.name)}</h1>
<p class="mark ${good ? 'passed' : 'failed'}">${text(summaryOf(run))}</p>
<p><small>Started ${run.startedAt.slice(0, 19).replace('T', ' ')} UTC</small></p>
${notices && `<ul>${notices}</ul>`}
${sections.join('\n')}
</body></html>
`;
}
