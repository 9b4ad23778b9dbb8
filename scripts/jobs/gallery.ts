// Jobs on the gallery. Each is judged by all that the app recorded, so a stray action fails it too.
import { jobsOf, type Job } from './job.ts';

const PROFILE = {
  attempts: 'accepted',
  name: 'Guest user',
  password: '',
  language: 'English',
  theme: 'Light',
  topics: '',
  volume: '3',
  alerts: 'true',
  public: 'false',
};
const ACCOUNT = {
  attempts: 'accepted',
  name: '',
  email: 'ada@example.com',
  password: '',
  country: '',
  plan: '',
  interests: '',
  budget: '20',
  newsletter: 'false',
  terms: 'false',
};

const JOBS: Omit<Job, 'app' | 'read'>[] = [
  {
    name: 'material-form-text',
    screen: '.MaterialFormActivity',
    async steps(user) {
      await user.type('Full name', 'Ada Lovelace');
      await user.type('Email', 'ada');
      await user.type('Password', 'engine1843');
      await user.scrollTo('Create account');
      await user.tap('Create account');
      await user.scrollTo('Enter a valid email', { direction: 'down' });
      await user.type('Email', 'ada@example.com');
      await user.scrollTo('Create account');
      await user.tap('Create account');
    },
    expected: {
      ...ACCOUNT,
      attempts: 'refused,accepted',
      name: 'Ada Lovelace',
      password: 'engine1843',
    },
  },
  {
    name: 'material-form-choices',
    screen: '.MaterialFormActivity',
    async steps(user) {
      await user.type('Email', 'ada@example.com');
      await user.type('Country', 'Kenya');
      await user.tap('Yearly');
      await user.tap('Travel');
      await user.type('Budget', '65%');
      await user.scrollTo('Create account');
      await user.tap('Newsletter');
      await user.tap('I accept the terms');
      await user.tap('Create account');
    },
    expected: {
      ...ACCOUNT,
      country: 'Kenya',
      plan: 'Yearly',
      interests: 'Travel',
      budget: '65',
      newsletter: 'true',
      terms: 'true',
    },
  },
  {
    name: 'compose-form-text',
    screen: '.ComposeFormActivity',
    async steps(user) {
      await user.type('Display name', 'Grace');
      await user.type('New password', 'cobol');
      await user.tap('Save', { expect: 'contains=at least 8' });
      await user.type('New password', 'cobol1959');
      await user.tap('Save');
    },
    expected: { ...PROFILE, attempts: 'refused,accepted', name: 'Grace', password: 'cobol1959' },
  },
  {
    name: 'compose-unicode',
    screen: '.ComposeFormActivity',
    quick: true,
    agentOnly: true,
    async steps(user) {
      await user.type('Display name', 'Zoë 山田 🙂');
      await user.type('New password', 'пароль-1959');
      await user.tap('Save');
    },
    expected: { ...PROFILE, name: 'Zoë 山田 🙂', password: 'пароль-1959' },
  },
  {
    name: 'compose-clear',
    screen: '.ComposeFormActivity',
    quick: true,
    async steps(user) {
      await user.type('Display name', '');
      await user.tap('Save');
    },
    expected: { ...PROFILE, name: '' },
  },
  {
    name: 'compose-form-choices',
    screen: '.ComposeFormActivity',
    async steps(user) {
      await user.type('Language', 'Hindi');
      await user.tap('Dark');
      await user.tap('Science');
      await user.type('Volume', '70%');
      await user.tap('Alerts');
      await user.tap('Public profile');
      await user.tap('Save');
    },
    expected: {
      ...PROFILE,
      language: 'Hindi',
      theme: 'Dark',
      topics: 'Science',
      volume: '7',
      alerts: 'false',
      public: 'true',
    },
  },
  {
    name: 'compose-navigation',
    screen: '.CheckoutActivity',
    quick: true,
    async steps(user) {
      await user.tap('Continue');
      await user.tap('Continue');
      await user.back();
      await user.tap(user.ref(/"Delivery"/, /"Continue"/));
      await user.tap(user.ref(/"Place order"/));
    },
    expected: { steps: 'delivery,review,review,done' },
  },
  {
    name: 'activities-and-dialog',
    screen: '.MainActivity',
    async steps(user) {
      await user.tap('Orders');
      await user.tap(user.ref(/"Order 1004"/));
      await user.tap(user.ref(/"Cancel order"/));
      await user.tap(user.ref(/"Cancel order"/));
      await user.back();
      await user.tap(user.ref(/"Order 1005"/));
    },
    expected: { screens: 'Orders', opened: 'Order 1004,Order 1005', cancelled: 'Order 1004' },
  },
  {
    name: 'material-sheet-and-menu',
    screen: '.MaterialOverlaysActivity',
    async steps(user) {
      await user.tap('Share');
      await user.tap(user.ref(/"Team"/));
      await user.tap('Sort');
      await user.tap(user.ref(/"By date"/));
    },
    expected: { shared: 'Team', sorted: 'By date' },
  },
  {
    name: 'material-dialog-and-snackbar',
    screen: '.MaterialOverlaysActivity',
    async steps(user) {
      await user.tap('Rename');
      await user.type('Title', 'Groceries');
      await user.tap('Save');
      await user.tap('Archive');
      await user.tap(user.ref(/"Undo"/));
    },
    expected: { title: 'Groceries', note: 'archived,restored' },
  },
  {
    name: 'compose-sheet',
    screen: '.ComposeOverlaysActivity',
    async steps(user) {
      await user.tap('Move');
      await user.tap(user.ref(/"Pets"/), { expect: 'Sunset.jpg, in Pets' });
    },
    expected: { moved: 'Pets' },
  },
  {
    name: 'compose-dialog-and-snackbar',
    screen: '.ComposeOverlaysActivity',
    quick: true,
    async steps(user) {
      await user.tap('Delete');
      await user.tap(user.ref(/"Delete this photo\?"/, /"Delete"/));
      await user.tap(user.ref(/"Undo"/));
    },
    expected: { photo: 'deleted,restored' },
  },
  {
    name: 'material-tabs',
    screen: '.MaterialTabsActivity',
    async steps(user) {
      await user.tap(user.ref(/^tab "Culture"/));
      await user.tap('Follow');
      await user.call('swipe', { direction: 'right' });
      await user.tap('Follow');
    },
    expected: { page: 'Business', followed: 'Culture headlines,Business headlines' },
  },
  {
    name: 'compose-tabs',
    screen: '.ComposeTabsActivity',
    async steps(user) {
      await user.scrollTo('150 GB of storage', { direction: 'left' });
      await user.tap('Choose');
      await user.tap('Plus');
      await user.tap('Choose');
    },
    expected: { page: 'Plus', chosen: 'Premium,Plus' },
  },
  {
    name: 'material-row-buttons',
    screen: '.MaterialListActivity',
    quick: true,
    async steps(user) {
      await user.scrollTo('Eva Khan', { reply: 'full' });
      await user.tap(user.ref(/"Eva Khan"/, /"Remove"/), { reply: 'full' });
      await user.tap(user.ref(/"Eva Ito"/, /"Call"/));
    },
    expected: { removed: 'Eva Khan', called: 'Eva Ito' },
  },
  {
    name: 'compose-row-buttons',
    screen: '.ComposeListActivity',
    async steps(user) {
      await user.scrollTo('Track 27', { reply: 'full' });
      await user.tap(user.ref(/"Track 27\b/, /"Like"/));
    },
    expected: { liked: '27' },
  },
  ...(['Material', 'Compose'] as const).map((kit): (typeof JOBS)[number] => ({
    name: `${kit.toLowerCase()}-carousels`,
    screen: `.${kit}ShelvesActivity`,
    async steps(user) {
      await user.scrollTo('History 1');
      await user.scrollTo('History 7', { direction: 'left', from: 'History 2' });
      await user.tap('History 7');
    },
    expected: { opened: 'History 7' },
  })),
  {
    name: 'scroll-past-picker',
    screen: '.BookingActivity',
    quick: true,
    async steps(user) {
      await user.scrollTo('Book now');
      await user.tap('Book now');
    },
    expected: { guests: '1', temperature: '20' },
  },
  {
    name: 'picker-and-slider-in-page',
    screen: '.BookingActivity',
    async steps(user) {
      await user.type('Guests', '2');
      await user.type('Room temperature', '75%');
      await user.scrollTo('Book now');
      await user.tap('Book now');
    },
    expected: { guestChanges: '2', guests: '2', temperature: '25' },
  },
  {
    name: 'material-date-picker',
    screen: '.ScheduleActivity',
    async steps(user) {
      await user.tap('Pick date');
      await user.type(user.ref(/^picker/), '2030-04-22');
      await user.tap('OK');
    },
    expected: { date: '2030-04-22', repeat: 'Never' },
  },
  {
    name: 'material-time-picker',
    screen: '.ScheduleActivity',
    async steps(user) {
      await user.tap('Pick time');
      await user.type(user.ref(/^picker/), '14:35');
      await user.tap('OK');
    },
    expected: { time: '14:35', repeat: 'Never' },
  },
  {
    name: 'spinner-with-checked-item',
    screen: '.ScheduleActivity',
    steps: (user) => user.type(user.ref(/^dropdown .*"Never"/), 'Weekly'),
    expected: { repeat: 'Weekly' },
  },
  {
    name: 'material-formatted-fields',
    screen: '.MaterialFormatsActivity',
    async steps(user) {
      await user.type('Phone', '4155550123');
      await user.type('Card number', '4111111111111111');
      await user.tap('Pay');
    },
    expected: { phone: '(415) 555-0123', card: '4111 1111 1111 1111' },
  },
  {
    name: 'compose-formatted-field',
    screen: '.ComposeFormatsActivity',
    async steps(user) {
      await user.type('Card number', '5555555555554444');
      await user.tap('Add card');
    },
    expected: { card: '5555555555554444' },
  },
  {
    name: 'span-links',
    screen: '.MaterialLinksActivity',
    quick: true,
    async steps(user) {
      await user.tap('contains=Privacy Policy');
      await user.tap('contains=Terms of Service');
    },
    expected: { links: 'privacy,terms' },
  },
  {
    name: 'compose-links',
    screen: '.ComposeLinksActivity',
    async steps(user) {
      await user.tap('contains=contact support');
      await user.tap('contains=user guide');
    },
    expected: { links: 'support,guide' },
  },
];

export const GALLERY_JOBS = jobsOf(
  'dev.thumbwright.gallery',
  JOBS.map((job) => ({ ...job, read: (app) => app.preferences })),
);
