import { readdirSync } from 'node:fs';
import { join } from 'node:path';

export interface RealScreen {
  name: string;
  dump: string;
  picture: string;
}

/** Each `name.xml` of a folder that has a `name.png` beside it. */
export function screensIn(folder: string | undefined): RealScreen[] {
  const files = folder ? readdirSync(folder).sort() : [];
  const names = files
    .filter((file) => file.endsWith('.xml') && files.includes(file.replace(/xml$/, 'png')))
    .map((file) => file.slice(0, -'.xml'.length));
  if (!folder || names.length === 0) {
    throw new Error('Name a folder that holds name.xml dumps beside name.png screenshots.');
  }
  return names.map((name) => ({
    name,
    dump: join(folder, `${name}.xml`),
    picture: join(folder, `${name}.png`),
  }));
}
