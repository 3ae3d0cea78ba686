// What the page and the worker say to each other.

export type Player = "Left" | "Right";

export interface Answer {
  kind: string;
  line: number;
  text: string;
  gloss: string | null;
  isShortened: boolean;
  /** For a picture, this is TikZ. */
  latex: string | null;
  svg: string | null;
  elements?: Answer[];
  table?: Table;
  prose?: ProseLine[];
}

export interface Table {
  header: Cell[] | null;
  rows: Cell[][];
}

export interface Cell {
  text: string;
  isNumber: boolean;
  svg: string | null;
}

export interface ProseLine {
  indent: number;
  isVerbatim: boolean;
  runs: { text: string; math: string | null; svg: string | null }[];
}

export interface Range {
  from: number;
  to: number;
}

/** An error or a warning. */
export interface Report {
  message: string;
  help?: string | null;
  /** The limit that was reached, if that is the cause. `Crash` means that the worker is lost. */
  stop?: string | null;
  sourceName?: string | null;
  source?: string;
  labels?: (Range & { words: string | null })[];
  calls?: string[];
}

/** Names something that a run has left in the worker. It is the same when the run is repeated in another. */
export type Key = [run: number, rank: number];

/** What a call of `play` asks for. */
export interface Terms {
  key: Key;
  first: Player;
  user: Player;
  isMisere: boolean;
}

export type Output =
  | { type: "answer"; answer: Answer; whole: Key | null }
  | { type: "warning"; report: Report }
  | { type: "match"; terms: Terms }
  | { type: "file"; name: string; text: string }
  | { type: "overflow"; text: string; isWhole: boolean };

/** A move, by its name. Version 1 of the formats gave its place in the list instead. */
export type Step = { player: Player; name: string } | { player: Player; index: number };

/** A position, as an expression or the key of a match, and the moves since. */
export interface Place {
  start: string | Key;
  steps: Step[];
}

export interface Site {
  name: string;
  path: string;
  isEdge: boolean;
}

/** One part of a sum. */
export interface Drawing {
  text: string;
  isNegative: boolean;
  svg: string | null;
  sites: Site[];
}

export interface Move {
  text: string;
  /** It tells the move from the others, in whatever order they come. */
  name: string;
  part: number;
  /** Each way to make the move by pointing, as indices of sites. */
  gestures: number[][];
}

export interface Run {
  id: number;
  /** What was typed, or the name of a file. */
  text: string;
  isFile?: boolean;
  /** For a run that was stopped: so many of its statements had ended, and the next had left this in the variables. */
  stopped?: { statements: number; leftovers?: string | undefined } | undefined;
  files: Record<string, string>;
}

/** The variables that a run mentions, and those that it changes. */
export interface Footprint {
  used: string[];
  set: string[];
}

export interface Builtin {
  name: string;
  signature: string;
  doc: string;
}

export interface Questions {
  run: (run: Run) => null;
  saveTranscript: (name: string) => null;
  definitions: () => string[];
  /** An expression with the variables that it needs, which `preview` takes in any worker. */
  packExpression: (text: string) => string | null;
  preview: (packed: string) => string | null;
  footprintOf: (expression: string) => Footprint;
  /** All of an answer that was shortened. */
  wholeText: (key: Key, isLatex: boolean) => string;
  wholeTextOf: (place: Place, name: string, isLatex: boolean) => string;
  builtins: () => Builtin[];
  completions: (prefix: string) => string[];
  symbols: () => [name: string, symbol: string][];
  highlights: (text: string) => (Range & { kind: string })[];
  isUnfinished: (text: string) => boolean;
  decode: (bytes: Uint8Array) => string;
  drawings: (place: Place) => Drawing[];
  moves: (place: Place, mover: Player) => Move[];
  /** Applies a built-in function. */
  apply: (place: Place, name: string) => Answer;
  /** Null is a draw. */
  winner: (place: Place, first: Player, isMisere: boolean) => Player | null;
  winningMoves: (place: Place, mover: Player, isMisere: boolean) => number[];
  goodMove: (place: Place, mover: Player, isMisere: boolean) => number | null;
  /** The expression for a position after a click on a site. */
  edit: (place: Place, part: number, site: number) => string | null;
}

export type Topic = keyof Questions;
export type Question<T extends Topic = Topic> = [topic: T, ...args: Parameters<Questions[T]>];
export type Reply<T extends Topic> = ReturnType<Questions[T]>;

/** The first message to a worker. The notation and the brackets are named as for the command. */
export interface Setup {
  module: WebAssembly.Module;
  memoryLimit: number;
  notation: string;
  brackets: string;
}

/** Every later message. The worker stops when the URL `lifeline` is revoked. */
export interface Request<T extends Topic = Topic> {
  question: Question<T>;
  lifeline: string;
}

export interface Progress {
  positions: number;
  shareDone?: number | undefined;
}

export type Notice =
  | Output
  | { type: "progress"; progress: Progress }
  | { type: "read"; name: string }
  /** How many statements of a run are complete. */
  | { type: "done"; statements: number }
  /** What a run has done to the variables. Its `leftovers` are false if it was stopped and they cannot be kept. */
  | { type: "effect"; footprint: Footprint; leftovers: string | null | false }
  | { type: "reply"; value: unknown }
  | { type: "failure"; report: Report };
