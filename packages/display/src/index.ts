export { fromPicture, pointAtShare, sameGeometry } from './coordinates.ts';
export {
  parseDisplays,
  parseSurfaceFlingerDisplays,
  type SurfaceFlingerDisplay,
} from './displays.ts';
export { parseWindows } from './windows.ts';
