export type Step = [tool: string, args: Record<string, unknown>];

/** What the demo does to the simulated device, in parts. Each `expect` makes a step able to fail. */
export const JOURNEY: Record<string, Step[]> = {
  'Sign in': [
    ['list_devices', {}],
    ['observe', {}],
    ['type_text', { target: 'Email', text: 'ada@example.com' }],
    ['type_text', { target: 'Password', text: 'open $esame' }],
    ['tap', { target: 'Sign in', expect: 'Long list' }],
  ],
  'Scroll to an item': [
    ['tap', { target: 'Long list', expect: 'Item 1' }],
    ['swipe', { direction: 'up', until: 'Item 42' }],
    ['tap', { target: 'Item 42', expect: 'Item 42 details' }],
  ],
  'Act on the second display': [
    ['observe', { display: 2 }],
    ['tap', { target: 'display=2 >> Warmer', expect: 'Temperature: 21' }],
  ],
  'Play a game that has no tree': [
    ['launch_app', { app: 'dev.thumbwright.game', expect: 'Play' }],
    ['tap', { target: 'Play', expect: 'Level 1' }],
    ['swipe', { from: 'KEY', to: 'CHEST', expect: 'You win' }],
  ],
};
