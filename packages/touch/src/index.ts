export { Fingers, type FingersOptions, type HeldFinger } from './fingers.ts';
export { drag, glide, play, stroke, tap, type Drag, type Gesture, type Tap } from './gestures.ts';
export { line, twoFingers, type Path } from './paths.ts';
