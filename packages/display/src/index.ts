export { fromPicture, pointAtShare, sameGeometry } from './coordinates.ts';
export {
  isCaptureDisplay,
  parseDisplays,
  parseSurfaceFlingerDisplays,
  type SurfaceFlingerDisplay,
} from './displays.ts';
export { parseWindows } from './windows.ts';
