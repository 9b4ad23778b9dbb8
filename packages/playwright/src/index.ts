export { openPlaywright } from './open.ts';
