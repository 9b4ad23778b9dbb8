export { doubtNote, missing, refuseLookalike } from './choice.ts';
export { durableElement, durableGone, durableSpot, namesOf } from './durable.ts';
export { parseQuery, type ElementQuery, type FindOptions, type Found } from './finder.ts';
export type { IdSource, Memory } from './memory.ts';
export { comparePictures, withoutCaret } from './motion.ts';
export { hasChangedIn } from './movement.ts';
export { Perception } from './perception.ts';
export type { LocateOptions, PerceptionOptions, Spot } from './perception.ts';
export { rememberFrame } from './points.ts';
export { POLL_MS, polls } from './polls.ts';
export {
  formatCost,
  needQuestions,
  Questions,
  type Answer,
  type QuestionsOptions,
} from './questions.ts';
export { focusedScene, pickDisplay, pickScene } from './scenes.ts';
export { Templates } from './templates.ts';
export { isReadFailure, type Source } from './sighting.ts';
export { barsOf, placeOf, screenOf, wasRead } from './snapshot.ts';
export type { Picture, Scene, Screen, Snapshot } from './snapshot.ts';
