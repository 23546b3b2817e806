// What the club's routes answer: club/views.py, club/standings.py and club/imports.py. Dates are like 2026-01-31.

export interface Settings {
  name: string;
  zone: string;
  season_start: number;
  game: string;
  rules: string;
  house: Record<string, string>;
  dice: "virtual" | "real";
  stake: string;
}

export interface Person {
  name: string;
  regular: boolean;
  games: number;
}

export interface Overview {
  version: number;
  settings: Settings;
  people: Person[];
  tonight: string;
  nights: string[];
  seasons: { name: string; first: string; last: string }[];
  table: string | null;
  role: "keep" | "look";
  look_key: string;
}

export interface Outcome {
  night: string;
  players: string[];
  loser: string;
}

export interface Result extends Outcome {
  id: number;
  game: string | null;
  source: "table" | "entered" | "imported";
  at: number | null;
  feats: Record<string, Record<string, number>>;
  struck: boolean;
  trace: { at: number; action: "corrected" | "struck" | "restored"; before: Outcome; note: string }[];
}

export interface Standing extends Person {
  rank: number;
  losses: number;
  expected: number;
  spared: number;
  streak: number;
  longest_safe: number;
  longest_losing: number;
  feats: Record<string, number>;
  reviewed: number;
  luck: number | null;
  skill: number | null;
}

export interface Chart {
  nights: string[];
  games: number[];
  lines: { name: string; spared: number[] }[];
}

export interface Standings {
  games: number;
  nights: number;
  people: Standing[];
  chart: Chart;
  unreviewed: number;
  estimate: boolean;
}

export interface Preview {
  games: number;
  known: number;
  first: string | null;
  last: string | null;
  new_people: string[];
  sample: Outcome[];
  sheets: string[];
  unused_columns: string[];
  rows_without_game: number;
}

export interface Period {
  kind: "night" | "season" | "all" | "dates";
  first: string;
  last: string;
}
