import { existsSync, readdirSync } from 'node:fs';
import { join } from 'node:path';

/** The folder of each package and app. Git leaves the folder of a removed one behind, without a manifest. */
export const WORKSPACE_FOLDERS = ['packages', 'apps']
  .flatMap((parent) => readdirSync(parent).map((name) => join(parent, name)))
  .filter((folder) => existsSync(join(folder, 'package.json')));
