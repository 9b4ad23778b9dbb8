import assert from 'node:assert/strict';
import { findElements, parseDump, readTree } from '@thumbwright/ui-tree';

const dump = `<hierarchy rotation="0"><node class="android.widget.FrameLayout" bounds="[0,0][400,800]">
<node class="android.widget.Button" text="Play" clickable="true" bounds="[100,200][300,300]"/>
</node></hierarchy>`;
const [play] = findElements(readTree(parseDump(dump)), {
  kind: 'xpath',
  value: '//*[@text="Play"]',
});
assert.deepEqual(play?.point, { x: 200, y: 250 });
