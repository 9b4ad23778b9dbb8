import { contract } from './contract.ts';
import { standInRig } from './rig.ts';

contract(standInRig);
