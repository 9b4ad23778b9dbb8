/** The style sheet of report.html. Marks keep one colour, since screenshots do not follow the theme. */
export const STYLE = `
:root { color-scheme: light dark; --line: #8885; --fill: #8881; --soft: light-dark(#59636e, #9ba5b0);
  --passed: light-dark(#17692f, #56d364); --failed: light-dark(#c01c28, #ff7b72);
  --warned: light-dark(#8a5a00, #e3b341) }
* { box-sizing: border-box }
body { font: 15px/1.45 system-ui, sans-serif; max-width: 72rem; margin: 1.25rem auto; padding: 0 1rem;
  overflow-wrap: anywhere; background: light-dark(#fff, #14171c); color: light-dark(#1c2026, #e6e9ee) }
h1 { margin: 0; font-size: clamp(1.25rem, 4vw, 1.6rem); line-height: 1.25 }
h2 { margin: 1.5rem 0 .5rem; font-size: 1.1rem } h3 { margin: 1rem 0 .3rem; font-size: .9rem }
p { margin: .25rem 0 } small, figcaption { color: var(--soft); font-size: .85rem } a { color: inherit }
ul, ol { margin: .5rem 0; padding-left: 1.75rem } li { margin: .15rem 0 }
code, pre { font: .85rem/1.4 ui-monospace, monospace; white-space: pre-wrap }
pre { margin: .4rem 0; padding: .45rem .6rem; border-radius: 4px; background: var(--fill); tab-size: 2 }
pre.failed, pre.warned, pre.healed { border-left: 3px solid }
pre span { display: block; padding-left: 2ch; text-indent: -2ch }
summary { cursor: pointer; padding: .6rem 0 } summary b { margin: 0 .4rem }
.status { font-weight: 600 } .passed { color: var(--passed) } .failed { color: var(--failed) }
.healed, .warned { color: var(--warned) } .skipped { color: var(--soft) }
.case, .failure { border: 1px solid var(--line); border-radius: 8px; margin: .75rem 0; padding: 0 1rem }
.failure { border-top: 4px solid var(--failed); padding-top: .75rem; padding-bottom: .4rem }
.failure h2 { margin: 0 } .failure > details { border-top: 1px solid var(--line); margin-top: .6rem }
.cause { display: grid; grid-template: auto 1fr / minmax(0, 1fr) auto; margin-bottom: .6rem }
.cause + .cause { border-top: 1px solid var(--line); padding-top: .75rem }
.cause > .screens { grid-area: 1 / 2 / 3; margin-left: 1.5rem; --size: 38rem; --widest: min(30rem, 42vw) }
.cause > .screens:has(figure + figure) { --widest: min(17rem, 23vw) }
.cause > .more { grid-area: 2 / 1; min-width: 0 }
.written { font-size: 1rem; font-weight: 600 } .reason { font-size: 1.05rem; margin-top: .6rem }
.log { display: flex; flex-direction: column-reverse; max-height: 20rem; overflow: auto }
.log pre { font-size: .78rem; margin: 0 }
.step { display: grid; grid-template-columns: 4.5rem minmax(0, 1fr) auto; gap: 0 .75rem; padding: .5rem 0;
  border-top: 1px solid var(--line) }
.step small { display: block } .step p { margin: 0 }
.screens { display: flex; gap: .75rem; align-items: flex-start; --size: 7rem; --widest: 7rem }
figure { margin: 0; width: min(var(--size) * var(--ratio, .45), var(--widest)) }
figcaption { margin-top: .3rem } figcaption span { display: block }
.frame { aspect-ratio: var(--ratio); cursor: zoom-in }
.shot { display: block; width: 100%; outline: 1px solid var(--line) }
.frame:focus { outline: 0 }
.frame:focus .shot { position: fixed; inset: 0; margin: auto; z-index: 1; pointer-events: none;
  width: min(96vw, 96vh * var(--ratio, .45)); box-shadow: 0 0 0 100vmax #000c }
.shot rect, .shot circle { fill: none; stroke: #e0004d; stroke-width: 3px; vector-effect: non-scaling-stroke }
.shot .halo { stroke: #fff; stroke-width: 5px } .shot .near { stroke: #b85c00; stroke-dasharray: 7 3 }
.shot .touched { stroke: #005fe0 } .step .shot rect, .step .shot circle { stroke-width: 2px }
.shot text { font-weight: 700; fill: #fff; stroke: #000; stroke-width: .22em; paint-order: stroke; stroke-linejoin: round }
@media screen and (max-width: 44rem) {
  body { padding: 0 .6rem; margin-top: .75rem } .case, .failure { padding-inline: .7rem }
  .cause { display: block }
  .cause > .screens, .cause > .screens:has(figure + figure) { margin: .75rem 0 0; flex-wrap: wrap; justify-content: center; --widest: 100% }
  .step { grid-template: auto 1fr / minmax(0, 1fr) auto } .step > :first-child { grid-column: 1 }
  .step > :first-child small { display: inline; margin-left: .4rem } .step > .about { grid-column: 1 }
  .step > .screens { grid-area: 1 / 2 / 3; gap: .3rem; --size: 5.5rem; --widest: 4rem }
}
@media print {
  :root { color-scheme: light } body { margin: 0; font-size: 12px }
  .log { display: block; max-height: none } figure, .step { break-inside: avoid } h2, h3 { break-after: avoid }
  .cause > .screens { --size: 26rem }
}`;
