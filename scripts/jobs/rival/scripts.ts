// mobile-mcp's scripts for the jobs whose steps it cannot follow as they are.
import type { Step } from '../steps.ts';
import { fill, follow, scrollTo, tapInPicture } from './follow.ts';
import { pointIn, type Pattern } from './listing.ts';
import type { RivalTools } from './tools.ts';

type Script = (tools: RivalTools, steps: Step[]) => Promise<void>;

/** Android's sliders have 16 dp at each end of the track. */
const TRACK_INSET = 48;

/** Follows the steps, and lists anew before those whose label has come up in another place. */
const listingBefore =
  (...indexes: number[]): Script =>
  async (tools, steps) => {
    for (const [index, step] of steps.entries()) {
      if (indexes.includes(index)) await tools.list();
      await follow(tools, [step]);
    }
  };

async function choose(tools: RivalTools, dropdown: Pattern[], option: string): Promise<void> {
  await tools.tap(...dropdown);
  await tools.tap(option);
}

async function slide(tools: RivalTools, slider: Pattern, share: number): Promise<void> {
  const { bounds } = await tools.find(slider);
  const track = { ...bounds, left: bounds.left + TRACK_INSET, right: bounds.right - TRACK_INSET };
  await tools.click(pointIn(track, share));
}

/** It has no key that deletes, so old text is selected through the toolbar, which no listing has. */
async function selectAll(tools: RivalTools, text: string): Promise<void> {
  await tools.longPress(
    pointIn((await tools.find(new RegExp(`^EditText text="${text}"`))).bounds, 0.1),
    800,
  );
  await tapInPicture(tools, 'Select all');
}

async function tapEach(tools: RivalTools, ...targets: Pattern[]): Promise<void> {
  for (const target of targets) await tools.tap(target);
}

export const SCRIPTS: Record<string, Script> = {
  'spinner-by-taps': (tools) => choose(tools, ['Color:', /^Spinner/], 'blue'),
  'spinner-in-one-call': (tools) => choose(tools, ['Planet:', /^Spinner/], 'Pluto'),
  'seek-bar': (tools) => slide(tools, /^SeekBar/, 0.8),
  async rating(tools) {
    // A touch in the right half of the fourth star gives four stars.
    await tools.click(pointIn((await tools.find(/^RatingBar/, /^RatingBar/)).bounds, 0.75));
  },
  async 'number-picker'(tools) {
    await tools.tap(/^EditText/);
    // A wheel takes typed text when its field loses the focus.
    await tools.keys('kupima\t');
  },
  // Minute 40 is where hour 8 was.
  'time-picker-clock': (tools) => tapEach(tools, /label="9"/, /label="8"/, 'AM'),
  async 'time-picker-wheels'(tools) {
    await tools.tap('change the time (spinner)');
    await tools.tap(/^EditText/);
    await tools.keys('3');
    const minutes = await tools.find(/^EditText/, /^EditText/);
    for (let at = Number(minutes.names[0]); at !== 5; at += Math.sign(5 - at)) {
      await tools.tap(...(at < 5 ? [':', /^EditText/, /^Button/] : [':', /^Button/]));
    }
    if (tools.seen(/^Button text="PM"/)) await tools.tap('PM');
    await tools.tap('OK');
  },
  async 'date-picker'(tools) {
    await tapEach(tools, 'change the date', /date_picker_header_year/);
    const shown = (await tools.find(/label="01 \w+ \d{4}"/)).names[1] ?? '';
    await tools.tap('2025');
    const months = 2 - new Date(shown).getMonth();
    for (let left = Math.abs(months); left > 0; left--) {
      await tools.tap(months > 0 ? 'Next month' : 'Previous month');
    }
    await tapEach(tools, '15 March 2025', 'OK');
  },
  // Its listing does not say which field is for a password, so it is granted a right guess.
  'password-field': (tools) => fill(tools, /id\/edit1"/, `it's "50%" & $more`),
  async 'replace-text'(tools) {
    await selectAll(tools, 'Left is best');
    await tools.keys('Port side');
    await tools.tap('Change Left');
  },
  async autocomplete(tools) {
    await fill(tools, 'Country:', 'Ice');
    await tapInPicture(tools, 'Iceland');
  },
  async 'scrolling-tabs'(tools) {
    await scrollTo(tools, 'Tab 12', 'left', /^TabWidget/);
    await tools.tap('Tab 12');
  },
  async 'material-form-text'(tools, steps) {
    await follow(tools, steps.slice(0, 5));
    await fill(tools, 'Email', '@example.com');
    await tools.tap('Create account');
  },
  async 'material-form-choices'(tools, steps) {
    await fill(tools, 'Email', 'ada@example.com');
    await tools.tap('Country');
    await tapInPicture(tools, 'Kenya');
    await tapEach(tools, 'Yearly', 'Travel');
    await slide(tools, /^SeekBar label="Budget"/, 0.65);
    await follow(tools, steps.slice(5));
  },
  async 'compose-form-text'(tools) {
    await selectAll(tools, 'Guest user');
    await tools.keys('Grace');
    await fill(tools, 'New password', 'cobol');
    await tools.tap('Save');
    await fill(tools, 'New password', '1959');
    await tools.tap('Save');
  },
  async 'compose-clear'(tools) {
    await selectAll(tools, 'Guest user');
    await tapInPicture(tools, 'Cut');
    await tools.tap('Save');
  },
  async 'compose-form-choices'(tools) {
    await choose(tools, ['English'], 'Hindi');
    await tapEach(tools, 'Dark', 'Science');
    // Its listing lacks the slider, so it is granted the guess that it fills the gap under its label.
    const [above, below] = [await tools.find('Volume'), await tools.find('Alerts', /^View/)];
    const gap = {
      ...above.bounds,
      top: above.bounds.bottom,
      right: below.bounds.right,
      bottom: below.bounds.top,
    };
    await tools.click(pointIn(gap, 0.7));
    await tools.tap('Alerts', /^View/);
    await tapEach(tools, 'Public profile', 'Save');
  },
  'compose-navigation': listingBefore(1),
  'activities-and-dialog': listingBefore(3),
  'compose-dialog-and-snackbar': listingBefore(1),
  async 'material-dialog-and-snackbar'(tools, steps) {
    await tools.tap('Rename');
    await selectAll(tools, 'Shopping list');
    await tools.keys('Groceries');
    await follow(tools, steps.slice(2));
  },
  'material-tabs': (tools) => tapEach(tools, 'Culture', 'Follow', 'Business', 'Follow'),
  async 'compose-tabs'(tools, steps) {
    const button = pointIn((await tools.find('Choose')).bounds);
    const plus = pointIn((await tools.find('Plus')).bounds);
    await follow(tools, steps.slice(0, 1));
    for (const point of [button, plus, button]) await tools.click(point);
  },
  async 'compose-row-buttons'(tools) {
    await scrollTo(tools, 'Track 27');
    // Its listing has a row's button before the row's texts.
    const items = tools.listings[0] ?? [];
    const like = items[items.findIndex(({ names }) => names.includes('Track 27')) - 1];
    if (like) await tools.click(pointIn(like.bounds));
  },
  async 'picker-and-slider-in-page'(tools, steps) {
    await tools.tap('Guests', '2');
    await slide(tools, /^SeekBar/, 0.75);
    await follow(tools, steps.slice(2));
  },
  'material-date-picker': (tools) =>
    tapEach(tools, 'Pick date', 'Change to next month', /April 22, 2030/, 'OK'),
  // Minute 35 is where hour 7 was.
  'material-time-picker': (tools) =>
    tapEach(tools, 'Pick time', "2 o'clock", "7 o'clock", 'PM', 'OK'),
  'spinner-with-checked-item': (tools) => choose(tools, ['Never'], 'Weekly'),
  'span-links': (tools) => tapInPicture(tools, 'Privacy Policy', 'Terms of Service'),
  'compose-links': (tools) => tapInPicture(tools, 'contact support', 'user guide'),
};
