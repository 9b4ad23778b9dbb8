import { rect, type Rect } from '../../ui/rect.ts';
import { GEAR, gem, speaker, sprite } from './art.ts';
import { boxAt, shifted, unitOf } from './geometry.ts';
import {
  button,
  label,
  PALETTE,
  rounded,
  tappable,
  toMenu,
  type GameObject,
  type SceneContext,
} from './objects.ts';
import { SeededRandom } from './random.ts';

const MENU_BUTTONS = [
  { text: 'Play', screen: 'play', color: PALETTE.green },
  { text: 'Arena', screen: 'arena', color: PALETTE.orange },
  { text: 'Shop', screen: 'shop', color: PALETTE.purple },
] as const;

const GEMS = [
  ...['redGem1', 'redGem2', 'redGem3'].map((name) => ({ name, color: '#e8293f', price: 1 })),
  { name: 'blueGem', color: '#2979ff', price: 10 },
];

export function menu(game: SceneContext): GameObject[] {
  const { size, progress } = game;
  const random = new SeededRandom(game.seed, 'menu');
  const rows = [random.between(41, 47), random.between(63, 69)];
  const [pairY = 0, loneY = 0] = random.shuffle(rows);
  const middle = random.between(44, 56);

  const buttons = random.shuffle([...MENU_BUTTONS]).map(({ text, screen, color }, index) => {
    // The pair is spaced in units, so it stays close on a wide display.
    const sideways = index < 2 ? (index - 0.5) * 40 * unitOf(size) : 0;
    const box = shifted(boxAt(size, middle, index < 2 ? pairY : loneY, 36, 14), {
      x: sideways,
      y: 0,
    });
    return button(game, text, box, color, () => {
      progress.screen = screen;
      if (screen === 'play') Object.assign(progress, { won: false, tryAgain: false });
    });
  });

  const icon = (name: string, drawing: string, x: number, act: () => void): GameObject => {
    const box = boxAt(size, x, 88, 14);
    return tappable(game, { name, box, still: [sprite(drawing, box)] }, act);
  };
  const gearX = random.boolean() ? random.between(12, 38) : random.between(62, 88);
  return [
    label(game, 'title', 'Gem Quest', [50, 23, 80, 12], PALETTE.gold),
    ...buttons,
    icon('gear', GEAR, gearX, () => (progress.screen = 'settings')),
    icon('speaker', speaker(progress.speakerCrossed), 100 - gearX, () => {
      progress.speakerCrossed = !progress.speakerCrossed;
    }),
  ];
}

export function settings(game: SceneContext): GameObject[] {
  const { size, progress } = game;
  const unit = unitOf(size);
  const y = new SeededRandom(game.seed, 'settings').between(45, 62);
  const box = boxAt(size, 50, y, 72, 52);
  const row = (units: number): Rect =>
    shifted(boxAt(size, 50, y, 52, 14), { x: 0, y: units * unit });
  const [text, color] = progress.sound ? ['Sound on', PALETTE.green] : ['Sound off', PALETTE.red];
  return [
    { name: 'panel', box, still: [rounded(box, PALETTE.night, 5 * unit)] },
    button(game, text, row(-11), color, () => (progress.sound = !progress.sound)),
    toMenu(game, 'Close', row(11)),
  ];
}

export function shop(game: SceneContext): GameObject[] {
  const { size, progress } = game;
  const random = new SeededRandom(game.seed, 'shop');
  // One flat colour behind the gems makes the red ones equal to the pixel.
  const shelf = rect(size.width * 0.04, size.height * 0.4, size.width * 0.92, size.height * 0.37);
  const gems = random.shuffle(GEMS).map(({ name, color, price }, index) => {
    const box = boxAt(size, 17 + 22 * index + random.between(-2, 2), random.between(50, 67), 16);
    return tappable(game, { name, box, still: [sprite(gem(color), box)] }, () => {
      if (progress.coins >= price) progress.coins -= price;
    });
  });
  return [
    label(game, 'title', 'Shop', [50, 20, 40, 9], PALETTE.gold),
    label(game, 'coins', `Coins: ${progress.coins}`, [50, 33, 50, 6]),
    { name: 'shelf', box: shelf, still: [rounded(shelf, PALETTE.night, 4 * unitOf(size))] },
    ...gems,
    toMenu(game, 'Back', boxAt(size, random.between(22, 78), 88, 32, 13)),
  ];
}
