// Jobs on ApiDemos 5.0.0. Their judges use only what plain adb can also tell of an emulator or phone.
import { jobsOf } from './job.ts';

const APP = 'io.appium.android.apis';

export const API_DEMOS_JOBS = jobsOf(APP, [
  {
    name: 'launch-and-browse',
    quick: true,
    async steps(user) {
      await user.call('launch_app', { app: APP });
      await user.tap('Views');
      await user.scrollTo('Spinner');
      await user.tap('Spinner');
    },
    read: (app) => app.activity,
    expected: 'Spinner1',
  },
  {
    name: 'browse-and-go-back',
    screen: '.ApiDemos',
    async steps(user) {
      await user.tap('Media');
      await user.back();
      await user.tap('Text');
      await user.tap('LogTextBox');
    },
    read: (app) => app.activity,
    expected: 'LogTextBox1',
  },
  {
    name: 'activity-result',
    screen: '.app.ReceiveResult',
    async steps(user) {
      await user.tap('Get Result');
      await user.tap(user.ref(/button "Violet"/i));
    },
    read: (app) => [app.activity, app.text('results')],
    expected: ['ReceiveResult', '(okay -1) Violet!'],
  },
  {
    name: 'fragment-stack',
    screen: '.app.FragmentStack',
    async steps(user) {
      await user.tap('Push');
      await user.tap('Push');
      await user.back();
    },
    read: (app) => app.texts(/^Fragment #/),
    expected: ['Fragment #2'],
  },
  {
    name: 'controls',
    screen: '.view.Controls1',
    steps: (user) =>
      user.call('batch', {
        steps: ['Checkbox 2', 'RadioButton 1', 'Star', user.ref(/"OFF"/, /"OFF"/)].map(
          (target) => ({ tool: 'tap', target }),
        ),
      }),
    read: (app) => app.checked('id'),
    expected: ['check2', 'radio1', 'star', 'toggle2'],
  },
  {
    name: 'radio-group',
    screen: '.view.RadioGroup1',
    steps: (user) => user.tap('Dinner'),
    read: (app) => app.checked(),
    expected: ['Dinner'],
  },
  {
    name: 'switches',
    screen: '.view.Switches',
    async steps(user) {
      await user.tap('Default is on');
      await user.tap('Monitored switch');
    },
    read: (app) => app.checked('id'),
    expected: ['monitored_switch'],
  },
  {
    name: 'spinner-by-taps',
    screen: '.view.Spinner1',
    async steps(user) {
      await user.tap(user.ref(/^dropdown .*"red"/));
      await user.tap(user.ref(/^option "blue"/));
    },
    read: (app) => [app.text('spinner1'), app.text('spinner2')],
    expected: ['blue', 'Mercury'],
  },
  {
    name: 'spinner-in-one-call',
    screen: '.view.Spinner1',
    quick: true,
    steps: (user) => user.type('Planet:', 'Pluto'),
    read: (app) => [app.text('spinner1'), app.text('spinner2')],
    expected: ['red', 'Pluto'],
  },
  {
    name: 'seek-bar',
    screen: '.view.SeekBar1',
    steps: (user) => user.type(user.ref(/^slider/), '80%'),
    read: (app) => app.text('progress')?.split(' ')[0],
    expected: '80',
  },
  {
    name: 'rating',
    screen: '.view.RatingBar1',
    steps: (user) => user.type(user.ref(/^slider/, /^slider/), '80%'),
    read: (app) => app.text('rating'),
    expected: 'Rating: 4.0/5',
  },
  {
    name: 'number-picker',
    screen: '.view.CustomPicker1',
    steps: (user) => user.type(user.ref(/^picker/), 'kupima'),
    read: (app) => app.text('textView1'),
    expected: 'Value: kupima',
  },
  {
    name: 'time-picker-clock',
    screen: '.view.DateWidgets2',
    quick: true,
    steps: (user) => user.type(user.ref(/^picker/), '9:40 AM'),
    read: (app) => [app.text('hours'), app.text('minutes'), app.checked()],
    expected: ['9', '40', ['AM']],
  },
  {
    name: 'time-picker-wheels',
    screen: '.view.DateWidgets1',
    async steps(user) {
      await user.tap('change the time (spinner)');
      await user.type(user.ref(/^picker "Time"/), '15:05');
      await user.tap('OK');
    },
    read: (app) => app.text('dateDisplay')?.split(' ')[1],
    expected: '15:05',
  },
  {
    name: 'date-picker',
    screen: '.view.DateWidgets1',
    async steps(user) {
      await user.tap('change the date');
      await user.type(user.ref(/^picker "Date"/), '2025-03-15');
      await user.tap('OK');
    },
    read: (app) => app.text('dateDisplay')?.split(' ')[0],
    expected: '3-15-2025',
  },
  {
    name: 'text-entry-dialog',
    screen: '.app.AlertDialogSamples',
    quick: true,
    async steps(user) {
      await user.tap('Text Entry dialog');
      await user.type('Name:', 'Ada Lovelace');
      await user.type('Password:', 'engine1843');
    },
    // A dump shows a password as dots, so only its length can be judged here.
    read: (app) => [app.text('username_edit'), app.text('password_edit')?.length],
    expected: ['Ada Lovelace', 10],
  },
  {
    name: 'list-dialog',
    screen: '.app.AlertDialogSamples',
    async steps(user) {
      await user.tap('List dialog');
      await user.tap('Command three');
    },
    read: (app) => app.text('message'),
    expected: 'You selected: 2 , Command three',
  },
  {
    name: 'multiple-choice-dialog',
    screen: '.app.AlertDialogSamples',
    async steps(user) {
      await user.tap('Repeat alarm');
      await user.tap('Every Tuesday');
      await user.tap('Every Friday');
    },
    read: (app) => app.checked(),
    expected: ['Every Thursday', 'Every Friday'],
  },
  {
    name: 'password-field',
    screen: '.view.TextFields',
    steps: (user) => user.type(user.ref(/^field .*password/), `it's "50%" & $more`),
    read: (app) => app.text('edit1Text'),
    expected: `it's "50%" & $more`,
  },
  {
    name: 'replace-text',
    screen: '.app.CustomTitle',
    async steps(user) {
      await user.type(user.ref(/^field .*"Left is best"/), 'Port side');
      await user.tap('Change Left');
    },
    read: (app) => [app.text('left_text'), app.text('right_text')],
    expected: ['Port side', 'Right is always right'],
  },
  {
    name: 'autocomplete',
    screen: '.view.AutoComplete1',
    async steps(user) {
      await user.type('Country:', 'Ice');
      await user.tap('Iceland');
    },
    read: (app) => app.text('edit'),
    expected: 'Iceland',
  },
  {
    name: 'search-filter',
    screen: '.view.SearchViewFilterMode',
    steps: (user) => user.type(user.ref(/^field/), 'Zanetti'),
    read: (app) => app.text('list_view'),
    expected: 'Zanetti Grana Padano\nZanetti Parmigiano Reggiano',
  },
  {
    name: 'multiple-choice-list',
    screen: '.view.List11',
    async steps(user) {
      await user.tap('Comedy');
      await user.tap('History');
    },
    read: (app) => app.checked(),
    expected: ['Comedy', 'History'],
  },
  {
    name: 'scroll-and-long-press',
    screen: '.view.List15',
    async steps(user) {
      await user.scrollTo('Beaufort');
      await user.tap('Beaufort', { hold_ms: 800 });
    },
    read: (app) => app.checked(),
    expected: ['Beaufort'],
  },
  {
    name: 'expandable-list',
    screen: '.view.ExpandableList1',
    async steps(user) {
      await user.tap('Cat Names');
      await user.tap('Fluffy', { hold_ms: 800 });
    },
    read: (app) => app.texts(/^Sample/),
    expected: ['Sample menu', 'Sample action'],
  },
  {
    name: 'scrolling-tabs',
    screen: '.view.Tabs5',
    async steps(user) {
      await user.scrollTo('Tab 12', { direction: 'left' });
      await user.tap('Tab 12');
    },
    read: (app) => app.texts(/^Content/),
    expected: ['Content for tab with tag Tab 12'],
  },
  {
    name: 'popup-submenu',
    screen: '.view.PopupMenu1',
    async steps(user) {
      await user.tap('Make a Popup!');
      await user.tap('Edit');
    },
    read: (app) => app.texts(/^(Search|Add|Share)$/),
    expected: ['Share'],
  },
  {
    name: 'preference-dialogs',
    screen: '.preference.PreferencesFromXml',
    async steps(user) {
      await user.tap('Edit text preference');
      await user.type(user.ref(/^field/), 'otter');
      await user.tap('OK');
      await user.tap('List preference');
      await user.tap('Beta Option 02');
    },
    read: ({ preferences }) => [preferences.edittext_preference, preferences.list_preference],
    expected: ['otter', 'beta'],
  },
  {
    name: 'dependent-preference',
    screen: '.preference.PreferencesFromXml',
    quick: true,
    async steps(user) {
      await user.scrollTo('Child checkbox preference');
      await user.tap('Parent checkbox preference');
      await user.tap('Child checkbox preference');
    },
    read: ({ preferences }) => preferences.child_checkbox_preference,
    expected: 'true',
  },
]);
