// Makes `npm install <git URL>` work. npm cannot build a pnpm workspace, so this builds it with
// pnpm and installs the tarballs in bundle/, which is all that the root package ships.
// It is JavaScript because it runs on the user's own Node.
import { execSync } from 'node:child_process';
import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';

// pnpm runs this after each install too, and npm runs it twice.
if (process.env.npm_config_user_agent?.startsWith('npm/') && !existsSync('bundle')) {
  // These describe the outer install, and would send the inner one to the same place.
  const outer = /^npm_config_(global|location|prefix|local_prefix|omit|include|force)$/i;
  const env = Object.fromEntries(Object.entries(process.env).filter(([name]) => !outer.test(name)));
  /** @type {{ packageManager: string }} */
  const { packageManager } = JSON.parse(readFileSync('package.json', 'utf8'));

  rmSync('node_modules', { recursive: true, force: true });
  execSync(`npx -y ${packageManager} install --frozen-lockfile`, { env, stdio: 'inherit' });
  execSync(`npx -y ${packageManager} tarballs`, { env, stdio: 'inherit' });

  mkdirSync('bundle');
  writeFileSync('bundle/package.json', '{}');
  const tarballs = readdirSync('tarballs').map((name) => `../tarballs/${name}`);
  const install = `npm install --no-save --no-audit --no-fund ${tarballs.join(' ')}`;
  execSync(install, { env, stdio: 'inherit', cwd: 'bundle' });
}
