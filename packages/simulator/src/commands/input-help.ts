import { lines } from '../shell/command.ts';

export function sourcesAt(api: number): string[] {
  const sources =
    'dpad keyboard mouse touchpad gamepad touchnavigation joystick touchscreen stylus trackball';
  return [...sources.split(' '), ...(api >= 35 ? ['rotaryencoder'] : [])];
}

function keyFlags(api: number): string {
  if (api === 30) return '[--longpress]';
  if (api < 35) return '[--longpress|--doubletap]';
  return '[--longpress|--duration <duration to hold key down in ms>] [--doubletap] [--async] [--delay <duration between keycodes in ms>]';
}

export function inputHelp(api: number): string {
  const drag = '<x1> <y1> <x2> <y2> [duration(ms)] (Default: touchscreen)';
  const commands = [
    `text <string> (Default: ${api >= 35 ? 'keyboard' : 'touchscreen'})`,
    `keyevent ${keyFlags(api)} <key code number or name> ... (Default: keyboard)`,
    'tap <x> <y> (Default: touchscreen)',
    `swipe ${drag}`,
    `draganddrop ${drag}`,
    'press (Default: trackball)',
    'roll <dx> <dy> (Default: trackball)',
    `motionevent <DOWN|UP|MOVE${api >= 31 ? '|CANCEL' : ''}> <x> <y> (Default: touchscreen)`,
  ];
  if (api >= 35) {
    commands.push(
      'scroll (Default: rotaryencoder). Has the following syntax:',
      '      scroll <x> <y> [axis_value] (for pointer-based sources)',
      '      scroll [axis_value] (for non-pointer-based sources)',
    );
  }
  if (api >= 31) {
    const duration = api >= 33 ? '[-t duration(ms)] ' : '';
    commands.push(`keycombination ${duration}<key code 1> <key code 2> ... (Default: keyboard)`);
  }
  const indent = (line: string): string => `      ${line}`;
  return lines([
    'Usage: input [<source>] [-d DISPLAY_ID] <command> [<arg>...]',
    '',
    'The sources are: ',
    ...sourcesAt(api).map(indent),
    '',
    '-d: specify the display ID.',
    indent('(Default: -1 for key event, 0 for motion event if not specified.)'),
    'The commands and default sources are:',
    ...commands.map(indent),
  ]);
}
