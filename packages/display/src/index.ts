export { fromPicture, pointAtShare, sameGeometry } from './coordinates.ts';
