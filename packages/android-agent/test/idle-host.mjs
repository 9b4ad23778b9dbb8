// For start.test.ts: holds a finger down, then has nothing left to do and closes nothing.
import { AdbClient } from '@thumbwright/adb';
import { AgentClient } from '../dist/index.js';

const adb = new AdbClient({ port: Number(process.argv[2]), env: {}, startServer: false });
const agent = await AgentClient.start(adb.device('simulator'));
const point = { x: 500, y: 1900 };
await agent.input({ kind: 'touch', action: 'down', finger: 0, display: 0, point });
