import { expect, test } from 'vitest';
import { csvProject } from '../../../test/suites.ts';
import { fakeDevice, runOffDevice } from './support.ts';

test.each([
  [
    'Tap,Save,2,index=1,display=2',
    { tool: 'tap', target: 'text=Save', count: 2, nth: 2, display: 2 },
  ],
  ['Drag,A,B,hold_ms=600', { tool: 'swipe', from: 'text=A', to: 'text=B', hold_ms: 600 }],
  [
    'Drag,direction=Up,until=End',
    { tool: 'swipe', direction: 'up', until: 'text=End', timeout_ms: 600_000 },
  ],
  [
    'Touch Move,A,2,300',
    { tool: 'touch', action: 'move', target: 'text=A', finger: 2, duration_ms: 300 },
  ],
  ['Touch Cancel,2', { tool: 'touch', action: 'cancel', finger: 2 }],
  ['Rotate,-90', { tool: 'gesture', kind: 'rotate', degrees: -90 }],
  ['Trace Paths,A -> B', { tool: 'gesture', kind: 'path', paths: ['A -> B'] }],
  ['Gamepad,A,left_x=-1', { tool: 'gamepad', buttons: 'A', left_x: -1 }],
  ['Enter Text Direct,hi,clear=no', { tool: 'type_text', text: 'hi', clear: false }],
])('%s reaches the device as one action', async (step, expected) => {
  const actions = [];
  const act = async (action) => {
    actions.push(action);
    return {};
  };
  await runOffDevice(csvProject({ A: [step] }), { connect: async () => [fakeDevice({ act })] });
  expect(actions).toEqual([expected]);
});
