// Lets a test put a screen of its own on a simulated device, without adding it to the demo app.
import { defineScreen } from '../packages/simulator/src/apps/app.ts';

export * from '../packages/simulator/src/ui/widgets.ts';

/** `render` is called whenever the device looks at the screen, so it can close over the test's state. */
export function showOwnScreen(device, render, display = 0) {
  const app = {
    packageName: 'com.example.own',
    activity: '.MainActivity',
    label: 'Own',
    uid: 10290,
    color: 0x2457c5,
    screens: [defineScreen('own', {}, (_state, host) => render(host))],
  };
  device.phone.tasks.launch(app, display);
}
