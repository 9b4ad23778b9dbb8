// What each flow must leave in its app, and the bugs that it must catch.
import type { Bug } from '../../framework-device/bug.ts';
import type { AppState } from '../../jobs/app-state.ts';

export interface PlantedBug {
  bug: Bug;
  /** How the line starts at which the flow must fail, after its dash. */
  failsAt: string;
  /** Which of the lines that start so. Default: the first. */
  nth?: number;
}

export interface Check {
  /** The flow's path in flows/, without `.yaml`. */
  flow: string;
  /** Plain adb cannot hear a toast. */
  agentOnly?: boolean;
  /** The judge. It sees the app's views and preferences, and nothing of the report. Default: the preferences. */
  read?: (app: AppState) => unknown;
  expected: unknown;
  bugs?: PlantedBug[];
}

export const CHECKS: Check[] = [
  {
    flow: 'api-demos/controls',
    read: (app) => [app.text('edit'), app.text('spinner1'), app.checked('id')],
    expected: ['Hello', 'Mars', ['check2', 'radio2', 'toggle1']],
    bugs: [
      { bug: ['disabled', 'button'], failsAt: 'assertVisible', nth: 2 },
      { bug: ['stays-off', 'check2'], failsAt: 'assertVisible', nth: 4 },
    ],
  },
  {
    flow: 'api-demos/custom-title',
    read: (app) => [app.text('left_text'), app.text('right_text')],
    expected: ['RIGHT side', 'Right is always right'],
    bugs: [{ bug: ['no-listener', 'left_text_button'], failsAt: 'assertVisible' }],
  },
  {
    flow: 'api-demos/dialogs',
    read: (app) => [app.text('username_edit'), app.text('password_edit')],
    expected: ['Ada Lovelace', 'engine1843'],
    bugs: [
      { bug: ['crashes', 'select_button'], failsAt: 'tapOn: List dialog' },
      { bug: ['drops', 'username_edit', 'v'], failsAt: 'inputText: Ada Lovelace' },
    ],
  },
  {
    flow: 'api-demos/fragments',
    read: (app) => app.texts(/^Fragment #/),
    expected: ['Fragment #6'],
    bugs: [{ bug: ['no-listener', 'Push'], failsAt: "assertVisible: 'Fragment #4'" }],
  },
  {
    flow: 'api-demos/long-press',
    read: (app) => [app.texts(/^(Fluffy|Sample.*)$/), app.toasts],
    expected: [['Fluffy'], ['Fluffy: Child 0 clicked in group 2']],
  },
  {
    flow: 'api-demos/preferences',
    read: ({ preferences: saved }) => [
      saved.edittext_preference,
      saved.list_preference,
      saved.child_checkbox_preference,
    ],
    expected: ['otter', 'beta', 'true'],
  },
  {
    flow: 'api-demos/toast',
    agentOnly: true,
    read: (app) => app.toasts,
    expected: ['Clicked popup menu item Edit', 'Clicked popup menu item Share'],
  },
  {
    flow: 'gallery/checkout',
    expected: { screens: 'Checkout', steps: 'delivery,review,review,done' },
    bugs: [{ bug: ['gallery', 'skipped-step'], failsAt: 'assertVisible: Delivery' }],
  },
  {
    flow: 'gallery/held-touch',
    // On plain adb the picker passes through 2 on its way, so its changes are not judged.
    read: ({ preferences }) => [preferences.guests, preferences.temperature],
    expected: ['3', '28'],
    bugs: [{ bug: ['disabled', 'temperature'], failsAt: 'assertVisible: 28' }],
  },
  {
    flow: 'gallery/lists',
    expected: { screens: 'Contacts,Tracks', removed: 'Eva Khan', liked: '27' },
    bugs: [
      { bug: ['no-listener', 'remove'], failsAt: 'assertNotVisible: Eva Khan' },
      { bug: ['gallery', 'missing-track'], failsAt: 'scrollUntilVisible', nth: 3 },
    ],
  },
  {
    flow: 'gallery/note',
    expected: {
      screens: 'Note',
      shared: 'Team',
      sorted: 'By date',
      title: 'Groceries',
      note: 'archived,restored',
    },
    bugs: [{ bug: ['hidden', 'Team'], failsAt: 'tapOn: Team' }],
  },
  {
    flow: 'gallery/orders',
    read: (app) => [app.activity, app.preferences],
    expected: ['OrdersActivity', { opened: 'Order 1004', cancelled: 'Order 1004' }],
    bugs: [{ bug: ['wrong-text', 'Cancelled', 'Canceled'], failsAt: 'extendedWaitUntil' }],
  },
  {
    flow: 'gallery/payment',
    expected: { screens: 'Payment', phone: '(415) 555-0123', card: '4111 1111 1111 1111' },
    // No later command would notice that the app has gone.
    bugs: [{ bug: ['crashes', 'pay'], failsAt: 'tapOn: Pay' }],
  },
  {
    flow: 'gallery/photo',
    expected: { screens: 'Photo', moved: 'Pets', photo: 'deleted,restored' },
  },
  {
    flow: 'gallery/profile',
    expected: {
      screens: 'Profile',
      attempts: 'refused,accepted',
      name: 'Grace',
      password: 'cobol1959',
      language: 'Hindi',
      theme: 'Dark',
      topics: 'Science',
      volume: '3',
      alerts: 'false',
      public: 'false',
    },
    bugs: [{ bug: ['gallery', 'stuck-switch'], failsAt: 'assertNotVisible' }],
  },
  {
    flow: 'gallery/schedule',
    expected: { screens: 'Schedule', date: '2030-03-22', repeat: 'Weekly' },
  },
  {
    flow: 'gallery/sign-up',
    expected: {
      screens: 'Sign up',
      attempts: 'refused,accepted',
      name: 'Ada Lovelace',
      email: 'ada@example.com',
      password: 'engine1843',
      country: 'Kenya',
      plan: 'Yearly',
      interests: 'Travel',
      budget: '20',
      newsletter: 'true',
      terms: 'false',
    },
    bugs: [{ bug: ['stays-off', 'newsletter'], failsAt: 'assertVisible' }],
  },
  {
    flow: 'gallery/tabs',
    expected: {
      screens: 'News,Plans',
      followed: 'Culture headlines,Business headlines',
      page: 'Plus',
      chosen: 'Plus',
    },
  },
];
