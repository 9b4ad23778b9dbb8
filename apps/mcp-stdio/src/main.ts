#!/usr/bin/env node
// What has to happen before the server's code is loaded.
import Module from 'node:module';
import { fileURLToPath } from 'node:url';
import { startWithLimits } from '@thumbwright/settings/memory';

// The server collects its garbage between calls. With a smaller old space, each frame would make V8
// do it in the middle of one.
const flags = ['--max-semi-space-size=2', '--initial-old-space-size=64'];
startWithLimits({ entry: import.meta.url, flags, largeBlockKb: 1024 });

// From Node 22.8, later starts skip compiling. The cache lies with the code, so that only those who
// can change the code can change it. Node goes without one where it cannot write.
const { enableCompileCache } = Module as { enableCompileCache?: (folder: string) => unknown };
enableCompileCache?.(fileURLToPath(new URL('../node_modules/.cache', import.meta.url)));

await import('./serve.ts');
