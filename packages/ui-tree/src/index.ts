export { roundDown, RULES, type Finding, type Rule } from './audit/finding.ts';
export { auditedControls, auditTree } from './audit/index.ts';
export { textBoxes, type TextBox } from './audit/texts.ts';
export { calendarIn, clockIn, type Calendar, type Clock } from './faces.ts';
export { diffElements, isEmptyDiff, isOnlyFlicker, positionsDiffer, type Diff } from './diff.ts';
export {
  clearOfDomControls,
  domFailures,
  findDomMatches,
  hasDom,
  hasNodesFor,
  pointOnDomText,
} from './dom.ts';
export { drawsText, findElements, isPaintedOver, wouldMatch } from './find.ts';
export { elementJson, type ElementJson } from './json.ts';
export { findNodes, type CssMatches } from './maestro/find-nodes.ts';
export { matchMaestroText } from './maestro/patterns.ts';
export { filterByRegex, matchText, nearMatches } from './match.ts';
export { draggableAreas, pickerAround, scrollAxisOf, sliderIn, wheelIn } from './operate.ts';
export { parseDump } from './parse.ts';
export { PathWalk, type PathLimits } from './path-walk.ts';
export { findPhrase, phraseOfLink, type Phrase } from './phrase.ts';
export type { Wheel } from './pickers.ts';
export type { Pixels } from './pixel-evidence.ts';
export {
  describeLook,
  renderDiff,
  renderElement,
  renderElements,
  type RenderOptions,
} from './render.ts';
export type { Slider } from './sliders.ts';
export { readTree, type ElementTree, type TreeOptions } from './tree.ts';
