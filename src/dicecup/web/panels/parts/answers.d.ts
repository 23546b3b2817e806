// What the panels fetch. The server's own types are in table/tab.py and solver/results.py.

export interface TabGame {
  number: number;
  at: number;
  game: string;
  dice: "virtual" | "real";
  stake: string;
  players: string[];
  loser: string | null;
  bought: boolean;
  struck: boolean;
}

export interface Tab {
  people: { name: string; games: number; losses: number; owes: number }[];
  games: TabGame[];
}

export interface Faces {
  counts: number[];
  least: number;
  most: number;
}

export interface Point {
  round: number;
  player: string | null;
  move: string | null;
  dice: number[];
  lose: number[];
}

export interface Mistake {
  point: number;
  round: number;
  player: string;
  dice: number[];
  throws: number;
  move: string;
  better: string;
  cost: number;
}

export interface Split {
  player: string;
  seat: number;
  luck: number;
  own: number;
  others: number;
  result: number;
  decisions: number;
  called_turns: number;
}

export interface Review {
  method: "exact" | "equilibrium" | "estimate";
  players: string[];
  loser: string | null;
  points: Point[];
  mistakes: Mistake[];
  splits: Split[];
}
