import { rect, type Rect } from '../../ui/rect.ts';
import { GEAR, gem, speaker, sprite } from './art.ts';
import { Dice, shifted, spot, unitOf } from './stage.ts';
import {
  button,
  label,
  PAINT,
  rounded,
  tappable,
  toMenu,
  type Game,
  type Thing,
} from './things.ts';

const DOORS = [
  { text: 'Play', screen: 'play', color: PAINT.green },
  { text: 'Arena', screen: 'arena', color: PAINT.orange },
  { text: 'Shop', screen: 'shop', color: PAINT.purple },
] as const;

const GEMS = [
  ...['redGem1', 'redGem2', 'redGem3'].map((name) => ({ name, color: '#e8293f', price: 1 })),
  { name: 'blueGem', color: '#2979ff', price: 10 },
];

export function menu(game: Game): Thing[] {
  const { size, progress } = game;
  const dice = new Dice(game.seed, 'menu');
  const rows = [dice.between(41, 47), dice.between(63, 69)];
  const [pairY = 0, loneY = 0] = dice.shuffle(rows);
  const middle = dice.between(44, 56);

  const doors = dice.shuffle([...DOORS]).map(({ text, screen, color }, index) => {
    // The pair is spaced in units, so it stays close on a wide display.
    const sideways = index < 2 ? (index - 0.5) * 40 * unitOf(size) : 0;
    const box = shifted(spot(size, middle, index < 2 ? pairY : loneY, 36, 14), {
      x: sideways,
      y: 0,
    });
    return button(game, text, box, color, () => {
      progress.screen = screen;
      if (screen === 'play') Object.assign(progress, { won: false, tryAgain: false });
    });
  });

  const icon = (name: string, drawing: string, x: number, act: () => void): Thing => {
    const box = spot(size, x, 88, 14);
    return tappable(game, { name, box, still: [sprite(drawing, box)] }, act);
  };
  const gearX = dice.flip() ? dice.between(12, 38) : dice.between(62, 88);
  return [
    label(game, 'title', 'Gem Quest', [50, 23, 80, 12], PAINT.gold),
    ...doors,
    icon('gear', GEAR, gearX, () => (progress.screen = 'settings')),
    icon('speaker', speaker(progress.speakerCrossed), 100 - gearX, () => {
      progress.speakerCrossed = !progress.speakerCrossed;
    }),
  ];
}

export function settings(game: Game): Thing[] {
  const { size, progress } = game;
  const unit = unitOf(size);
  const y = new Dice(game.seed, 'settings').between(45, 62);
  const box = spot(size, 50, y, 72, 52);
  const row = (units: number): Rect =>
    shifted(spot(size, 50, y, 52, 14), { x: 0, y: units * unit });
  const { sound } = progress;
  return [
    { name: 'panel', box, still: [rounded(box, PAINT.night, 5 * unit)] },
    button(
      game,
      sound ? 'Sound on' : 'Sound off',
      row(-11),
      sound ? PAINT.green : PAINT.red,
      () => {
        progress.sound = !progress.sound;
      },
    ),
    toMenu(game, 'Close', row(11)),
  ];
}

export function shop(game: Game): Thing[] {
  const { size, progress } = game;
  const dice = new Dice(game.seed, 'shop');
  // One flat colour behind the gems makes the red ones equal to the pixel.
  const shelf = rect(size.width * 0.04, size.height * 0.4, size.width * 0.92, size.height * 0.37);
  const gems = dice.shuffle(GEMS).map(({ name, color, price }, index) => {
    const box = spot(size, 17 + 22 * index + dice.between(-2, 2), dice.between(50, 67), 16);
    return tappable(game, { name, box, still: [sprite(gem(color), box)] }, () => {
      if (progress.coins >= price) progress.coins -= price;
    });
  });
  return [
    label(game, 'title', 'Shop', [50, 20, 40, 9], PAINT.gold),
    label(game, 'coins', `Coins: ${progress.coins}`, [50, 33, 50, 6]),
    { name: 'shelf', box: shelf, still: [rounded(shelf, PAINT.night, 4 * unitOf(size))] },
    ...gems,
    toMenu(game, 'Back', spot(size, dice.between(22, 78), 88, 32, 13)),
  ];
}
