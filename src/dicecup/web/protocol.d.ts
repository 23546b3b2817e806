// What the server sends. The types of the same names in table/view.py say what the fields mean.

export type Dice = number[];
export type Hand = string | null;
export type House = Record<string, string>;

export interface Rules {
  game: string;
  preset: string;
  house: House;
}

export interface Rulebook {
  game: string;
  house_rules: { name: string; values: string[]; default: string }[];
  presets: Record<string, House>;
}

export interface Settings {
  game: string;
  rules: string;
  house: House;
  dice: "virtual" | "real";
  stake: string;
  coach: boolean;
  timer: number;
  locked: boolean;
}

export interface SeatView {
  seat: number;
  name: string;
  host?: boolean;
  bot?: string;
  sitting_out?: boolean;
  stand_in?: boolean;
  left?: boolean;
  unclaimed?: boolean;
  may_host?: boolean;
  idle?: boolean;
}

export interface ReasonView {
  code: string;
  facts: Record<string, unknown>;
}

/** Each game sends the parts that it keeps score with. Lists go by player. */
export interface Board {
  final: boolean;
  horses?: number[];
  tokens?: number[];
  stack?: number;
  halves?: number;
  halves_lost?: number[];
}

export interface TurnView {
  player: number;
  hand: Hand;
  throws: number;
  dice: Dice;
  covered?: boolean;
  feat?: boolean;
}

export interface RoundView {
  number: number;
  turns: TurnView[];
  winner: number | null;
  loser: number | null;
  reasons: ReasonView[];
  before: Board;
  board: Board;
}

export interface StepView {
  player: number;
  move: string;
  thrown: Dice;
  dice: Dice;
  kept: Dice;
  throws: number;
  ends_turn?: boolean;
  ends_round?: boolean;
  roll_off?: boolean;
  by?: string;
}

export interface OpenTurn {
  dice: Dice;
  kept: Dice;
  throws: number;
  limit: number;
  hand: Hand;
  turned?: Record<string, Dice>;
  unkeepable?: Record<number, string>;
}

export interface CallView {
  move: string;
  hand: Hand;
  throws: number;
  covered?: boolean;
}

export interface GameView {
  number: number;
  game: string;
  real_dice: boolean;
  dice_count: number;
  seats: number[];
  players: string[];
  phase: "roll-off" | "throw" | "lift" | "over" | "abandoned";
  player: number | null;
  round: number;
  order: number[];
  board: Board;
  turns: TurnView[];
  moved_at: number;
  turn?: OpenTurn;
  best?: number;
  to_beat?: number;
  at_stake?: number;
  reason?: ReasonView;
  last?: StepView;
  last_round?: RoundView;
  roll_off?: { throws: [player: number, face: number][]; contenders: number[] };
  calls?: CallView[];
  can_undo?: boolean;
  undone?: StepView;
  deadline?: number;
  buys_for?: number;
  bought?: boolean;
  struck?: boolean;
  settings?: Settings;
}

export interface View {
  code: string;
  version: number;
  players: string[];
  to_move: string | null;
  legal: string[];
  over: boolean;
  loser: string | null;
  settings: Settings;
  seats: SeatView[];
  game: GameView | null;
  commitment: string | null;
  claim: { seat: number; at: number } | null;
  sleeps_at: number;
  club: boolean;
  cut_off?: boolean;
}

export interface You {
  seats: number[];
  host: boolean;
  now: number;
  patience: number;
}

export interface Present {
  seats: number[];
  watchers: number;
  complete: boolean;
}

export interface Odds {
  version: number;
  method: string;
  lose: Record<string, number>;
  moves: { move: string; lose: number }[];
}

export interface Problem {
  code: string;
  message?: string;
  facts?: Record<string, unknown>;
}

export interface Message {
  view?: View;
  you?: You;
  present?: Present;
  odds?: Odds;
  ack?: string;
  error?: Problem;
}
