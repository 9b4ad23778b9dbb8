import { rect, type Rect, type Size } from '../../ui/rect.ts';
import type { Shape } from '../../ui/shapes.ts';
import { unitOf } from './geometry.ts';

/** The drawings here fit a square from -50 to 50. */
export function sprite(drawing: string, box: Rect): Shape {
  return { kind: 'picture', box, viewBox: '-50 -50 100 100', drawing };
}

export function backdrop(size: Size): Shape {
  const [width, height] = [size.width / unitOf(size), size.height / unitOf(size)];
  const whole = `width="${width}" height="${height}"`;
  const drawing = `
    <linearGradient id="sky" x2="0.3" y2="1">
      <stop stop-color="#35197a"/><stop offset="1" stop-color="#0c4a6e"/>
    </linearGradient>
    <pattern id="tiles" width="20" height="20" patternUnits="userSpaceOnUse">
      <path d="M10 0 20 10 10 20 0 10z" fill="#fff" opacity="0.04"/>
    </pattern>
    <rect ${whole} fill="url(#sky)"/><rect ${whole} fill="url(#tiles)"/>`;
  const box = rect(0, 0, size.width, size.height);
  return { kind: 'picture', box, viewBox: `0 0 ${width} ${height}`, drawing };
}

export const STAR =
  '<path d="M0-48 13-16 47-13 21 9 29 43 0 25-29 43-21 9-47-13-13-16z" fill="#ffd84a"/>';

export const SAUCER = `
  <circle cy="-8" r="22" fill="#bdf0ff"/><ellipse cy="10" rx="48" ry="17" fill="#ff7ac8"/>`;

const DISC = '<circle r="50" fill="#566088"/>';

const teeth = [0, 45, 90, 135].map(
  (angle) => `<rect x="-7" y="-35" width="14" height="70" rx="3" transform="rotate(${angle})"/>`,
);

export const GEAR = `${DISC}
  <g fill="#fff">${teeth.join('')}<circle r="25"/></g><circle r="11" fill="#566088"/>`;

export function speaker(crossed: boolean): string {
  const mark = crossed ? 'M14-11 34 11M34-11 14 11' : 'M13-11Q22 0 13 11M22-22Q40 0 22 22';
  return `${DISC}<path d="M-32-11H-17L3-28V28L-17 11H-32z" fill="#fff"/>
    <path d="${mark}" fill="none" stroke="#fff" stroke-width="6" stroke-linecap="round"/>`;
}

export function gem(color: string): string {
  return `<path d="M-28-40H28L48-12 0 44-48-12z" fill="${color}"/>
    <path d="M-28-40H28L48-12H-48z" fill="#fff" opacity="0.25"/>
    <path d="M0-40 20-12 0 44-20-12z" fill="#fff" opacity="0.25"/>
    <path d="M48-12 0 44 20-12z" opacity="0.25"/>`;
}

export function ship(angle: number, shielded: boolean): string {
  const shield =
    '<circle r="47" fill="#5fe0ff" fill-opacity="0.3" stroke="#5fe0ff" stroke-width="4"/>';
  return `${shielded ? shield : ''}<g transform="rotate(${angle})">
    <path d="M0-40 28 28 0 14-28 28z" fill="#8cf5c0"/><circle cy="-4" r="7" fill="#171238"/></g>`;
}
