"""A second checker of cgt's proofs, written from docs/proof-format.md alone, so that it shares no code with the first.

Usage: python3 second_checker.py FILE...

It prints one line for each file, and exits with 0 only if every proof holds. What it takes on trust goes to stderr.
"""

from __future__ import annotations

import re
import sys
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from fractions import Fraction
from typing import BinaryIO, TypeVar

MAX_LINE = 64 << 20
MAX_SITES = 65_536
MAX_LETTERS = 64
MAX_COUNT = 1_000_000
MAX_NUMBER = 1 << 60
MAX_DENOMINATOR = 1 << 40
# Less than the first checker allows, since a placement takes far more memory in Python.
MAX_CELLS_LAID = 20_000_000

LEFT, RIGHT = 0, 1
PLAYERS = {"left": (LEFT,), "right": (RIGHT,), "both": (LEFT, RIGHT)}
VOID, STOP = 0, -1

# For each list of claims: the sign of G - H, and whether Left moves first.
RELATIONS = {
    ">=": [(1, False)],
    "|>": [(1, True)],
    "<=": [(-1, False)],
    "<|": [(-1, True)],
    "=": [(1, False), (-1, False)],
    ">": [(1, False), (1, True)],
    "<": [(-1, False), (-1, True)],
    "||": [(1, True), (-1, True)],
}

T = TypeVar("T")
# A letter is its place in the alphabet, so that positions sort as tuples do.
Letters = tuple[int, ...]
# What each letter becomes, or STOP.
Table = tuple[int, ...]
Placement = frozenset[tuple[int, Table]]


class ProofError(Exception):
    """The proof does not hold. The fault is in the line being read, unless another is given."""

    def __init__(self, reason: str, line: int | None = None) -> None:
        super().__init__(reason)
        self.line = line


def require(condition: object, reason: str) -> None:
    if not condition:
        raise ProofError(reason)


def quote(word: str) -> str:
    return ascii(word if len(word) <= 40 else word[:40] + "...")


def natural(word: str, most: int = 1 << 64) -> int:
    # int() alone would also take signs, underscores and the digits of other scripts.
    if not re.fullmatch(r"[0-9]{1,20}", word):
        raise ProofError(f"{quote(word)} is not a whole number")
    require(int(word) <= most, f"{word} is more than {most}")
    return int(word)


def integer(word: str, most: int) -> int:
    return -natural(word[1:], most) if word.startswith("-") else natural(word, most)


def split_at(words: list[str], separator: str) -> list[list[str]]:
    parts: list[list[str]] = [[]]
    for word in words:
        if word == separator:
            parts.append([])
        else:
            parts[-1].append(word)
    return parts


def players(word: str) -> tuple[int, ...]:
    require(word in PLAYERS, f"{quote(word)} is not left, right or both")
    return PLAYERS[word]


@dataclass(frozen=True)
class Sum:
    # Pairs of a sign and a game.
    games: tuple[tuple[int, Game], ...] = ()
    number: Fraction = Fraction(0)
    nimber: int = 0

    def __add__(self, other: Sum) -> Sum:
        return Sum(self.games + other.games, self.number + other.number, self.nimber ^ other.nimber)

    def signed(self, sign: int) -> Sum:
        return Sum(tuple((sign * own, game) for own, game in self.games), sign * self.number, self.nimber)


@dataclass(frozen=True)
class Cell:
    step: tuple[int, int] | None
    table: Table


@dataclass(frozen=True)
class Walk:
    cells: list[Cell]
    # The places of the cells between the brackets.
    run: range

    def after(self, place: int) -> set[int]:
        """The places that may come next, where len(cells) stands for the end."""
        if self.run and place + 1 in (self.run.start, self.run.stop):
            return {self.run.start, self.run.stop}
        return {place + 1}


@dataclass(frozen=True)
class Stage:
    walks: list[Walk]
    spread: list[Cell]


@dataclass(frozen=True)
class Grid:
    rows: int
    columns: int
    shape: str

    def leads_to(self, site: int, step: tuple[int, int] | None) -> Iterable[int]:
        assert step is not None
        row, column = site // self.columns + step[0], site % self.columns + step[1]
        if self.shape != "plane":
            column %= self.columns
        if self.shape == "torus":
            row %= self.rows
        target = row * self.columns + column
        return [target] if 0 <= row < self.rows and 0 <= column < self.columns and target != site else []


@dataclass(frozen=True)
class Graph:
    arcs: list[set[int]]

    def leads_to(self, site: int, step: tuple[int, int] | None) -> Iterable[int]:
        return self.arcs[site] - {site}


class BoardRules:
    """Rules on a grid or a graph, kept as each player's set of placements."""

    def __init__(self, alphabet: str, sites: int, surface: Grid | Graph) -> None:
        require(len(set(alphabet)) == len(alphabet), "a letter comes twice in the alphabet")
        require(len(alphabet) <= MAX_LETTERS, "the alphabet is too long")
        require(1 <= sites <= MAX_SITES, f"a surface must have from 1 to {MAX_SITES} sites")
        self.alphabet = alphabet
        self.sites = sites
        self.surface = surface
        self.identity: Table = tuple(range(len(alphabet)))
        self.impartial = True
        self.placements: tuple[set[Placement], set[Placement]] = (set(), set())
        self.cells_laid = 0
        self.sound_maps: set[tuple[int, Table, frozenset[tuple[int, int]]]] = set()

    def letters(self, word: str) -> Letters:
        require(set(word) <= set(self.alphabet), f"{quote(word)} has a letter that is not in the alphabet")
        return tuple(self.alphabet.index(letter) for letter in word)

    def read_cell(self, word: str, first: bool) -> Cell:
        step, colon, pairs = word.partition(":")
        require(colon and len(pairs) % 2 == 0, f"{quote(word)} is not a cell")
        letters = self.letters(pairs)
        table = [STOP] * len(self.alphabet)
        for old, new in zip(letters[::2], letters[1::2], strict=True):
            require(old != VOID and table[old] == STOP, "a cell accepts the void, or one letter twice")
            table[old] = new
        if first or isinstance(self.surface, Graph):
            require(not step, f"{quote(word)} must have no step")
            return Cell(None, tuple(table))
        down, comma, across = step.partition(",")
        require(comma, f"{quote(word)} must have a step")
        return Cell((integer(down, MAX_SITES), integer(across, MAX_SITES)), tuple(table))

    def read_walk(self, words: list[str]) -> Walk:
        require(words, "a walk has no cell")
        run = range(0)
        if "(" in words and ")" in words:
            opening, closing = words.index("("), words.index(")")
            require(0 < opening < closing - 1, "brackets must hold a run of cells after the first")
            run = range(opening, closing - 1)
            words = words[:opening] + words[opening + 1 : closing] + words[closing + 1 :]
        return Walk([self.read_cell(word, place == 0) for place, word in enumerate(words)], run)

    def read_stage(self, words: list[str]) -> Stage:
        walks, *spreads = split_at(words, "spread")
        require(len(spreads) <= 1 and all(spreads), "a stage may have one spread, of one or more cells")
        cells = [self.read_cell(word, False) for spread in spreads for word in spread]
        return Stage(
            [self.read_walk(walk) for walk in split_at(walks, "or")],
            [Cell(cell.step, (VOID, *cell.table[1:])) for cell in cells],
        )

    def add_move(self, who: tuple[int, ...], words: list[str]) -> None:
        stages = [self.read_stage(stage) for stage in split_at(words, "then")]
        begun: set[tuple[Placement, int]] = {(frozenset(), site) for site in range(self.sites)}
        for stage in stages:
            begun = {longer for placement, site in begun for longer in self.lay_stage(stage, placement, site)}
        for player in who:
            self.placements[player].update(placement for placement, _ in begun)
        self.impartial &= len(who) == 2

    def spend(self, cells: int) -> None:
        self.cells_laid += cells
        require(self.cells_laid <= MAX_CELLS_LAID, "the moves have too many placements for this checker")

    def lay_walk(self, walk: Walk, start: int) -> Iterator[dict[int, Table]]:
        """Each way to lay the walk, with its sites in order."""
        stack = [(0, start, {start: walk.cells[0].table})]
        while stack:
            place, site, laid = stack.pop()
            for following in walk.after(place):
                if following == len(walk.cells):
                    yield laid
                    continue
                cell = walk.cells[following]
                for target in self.surface.leads_to(site, cell.step):
                    self.spend(len(laid))
                    if target not in laid:
                        stack.append((following, target, {**laid, target: cell.table}))

    def lay_stage(self, stage: Stage, before: Placement, start: int) -> Iterator[tuple[Placement, int]]:
        """Each way to extend a placement by this stage, and the site where its walk ends."""
        spread: dict[int, Table] = {}
        for cell in stage.spread:
            for site in self.surface.leads_to(start, cell.step):
                spread.setdefault(site, cell.table)
        for walk in stage.walks:
            for laid in self.lay_walk(walk, start):
                self.spend(len(before) + len(laid) + len(spread))
                tables = dict(before)
                for site, table in [*laid.items(), *spread.items()]:
                    tables[site] = tuple(STOP if x == STOP else table[x] for x in tables.get(site, self.identity))
                if all(max(table) != STOP for table in tables.values()):
                    yield frozenset(tables.items()), next(reversed(laid))

    def options(self, letters: Letters, player: int) -> list[Letters]:
        reached = set()
        for placement in self.placements[player]:
            if all(table[letters[site]] != STOP for site, table in placement):
                after = list(letters)
                for site, table in placement:
                    after[site] = table[letters[site]]
                reached.add(tuple(after))
        return sorted(reached - {letters})

    def within(self, sites: set[int], player: int) -> set[Placement]:
        return {
            frozenset((site, table) for site, table in placement if site in sites)
            for placement in self.placements[player]
            if all(site in sites for site, table in placement if table[VOID] == STOP)
        }

    def make_map(self, sign: int, renaming: Table, images: dict[int, int]) -> Map:
        """The map with these parts, if it keeps the moves."""

        def rename(table: Table) -> Table:
            renamed = [STOP] * len(table)
            for old, new in enumerate(table):
                if new != STOP:
                    renamed[renaming[old]] = renaming[new]
            return tuple(renamed)

        key = (sign, renaming, frozenset(images.items()))
        if key not in self.sound_maps:
            targets = set(images.values())
            require(len(targets) == len(images), "the map takes two sites to one")
            for player in (LEFT, RIGHT):
                moved = {
                    frozenset((images[site], rename(table)) for site, table in placement)
                    for placement in self.within(set(images), player)
                }
                wanted = self.within(targets, player if sign > 0 else 1 - player)
                require(moved == wanted, "the map does not keep the moves")
            self.sound_maps.add(key)
        return Map(self, sign, renaming, images)

    def future(self, letters: Letters) -> tuple[list[set[int]], set[Placement]]:
        """The letters that each site may ever hold, and the possible placements."""
        may = [{letter} - {VOID} for letter in letters]
        placements = self.placements[LEFT] | self.placements[RIGHT]
        while True:
            size = sum(map(len, may))
            possible = {
                placement
                for placement in placements
                if all(table[VOID] != STOP or any(table[x] != STOP for x in may[site]) for site, table in placement)
            }
            for placement in possible:
                for site, table in placement:
                    may[site] |= {table[x] for x in may[site]} - {VOID, STOP}
            if sum(map(len, may)) == size:
                return may, possible

    def check_cut(self, letters: Letters, piece_at: dict[int, int], keeper: int) -> None:
        may, possible = self.future(letters)
        for placement in possible:
            if all(table[x] in (x, STOP) for site, table in placement for x in may[site]):
                continue
            pieces = {piece_at.get(site) for site, table in placement if table[VOID] == STOP}
            if len(pieces) == 1 and None not in pieces:
                for site, table in placement:
                    if piece_at.get(site) not in pieces and any(table[x] != x for x in may[site]):
                        raise ProofError("a move in a piece changes or depends on a site outside it")
            else:
                require(placement not in self.placements[1 - keeper], "a move of the keeper's opponent is in no piece")


@dataclass(frozen=True)
class Map:
    rules: BoardRules
    sign: int
    renaming: Table
    images: dict[int, int]


@dataclass(frozen=True)
class Take:
    who: tuple[int, ...]
    amounts: range
    count: int
    unequal: bool


def partitions(total: int, count: int, least: int = 1) -> Iterator[tuple[int, ...]]:
    """The ways to share the counters among so many heaps, least first."""
    if count == 0:
        if total == 0:
            yield ()
    elif count == 1:
        if total >= least:
            yield (total,)
    else:
        for first in range(least, total // count + 1):
            for rest in partitions(total - first, count - 1, first):
                yield (first, *rest)


@dataclass
class HeapRules:
    takes: list[Take] = field(default_factory=list)
    impartial: bool = True

    def add_take(self, who: tuple[int, ...], amount: str, count: int, unequal: bool) -> None:
        start, plus, period = amount.partition("+")
        least = natural(start)
        amounts = range(least, least + 1)
        if plus:
            require(period.endswith("k"), f"{quote(amount)} is not an amount")
            if step := natural(period[:-1]):
                amounts = range(least, MAX_COUNT + 1, step)
        require(least > 0 or count >= 2, "a move that takes nothing must leave at least two heaps")
        self.takes.append(Take(who, amounts, count, unequal))
        self.impartial &= len(who) == 2

    def options(self, size: int, player: int) -> list[tuple[int, ...]]:
        reached = set()
        for take in self.takes:
            if player not in take.who:
                continue
            for amount in range(take.amounts.start, min(take.amounts.stop, size + 1), take.amounts.step):
                for heaps in partitions(size - amount, take.count):
                    if not (take.unequal and heaps[0] == heaps[1]):
                        reached.add(heaps)
                    require(len(reached) <= MAX_COUNT, "the heap has too many options")
        return sorted(reached)


# Games compare by identity: two lines state two games, even if they read alike.
@dataclass(eq=False)
class Position:
    rules: BoardRules
    letters: Letters


@dataclass(eq=False)
class Heap:
    rules: HeapRules
    size: int


@dataclass(eq=False)
class Form:
    options: list[list[Sum]]
    plain: bool


@dataclass(eq=False)
class Trusted:
    # For each player: the line that lists the options, and those.
    options: dict[int, tuple[int, list[Sum]]] = field(default_factory=dict)


Game = Position | Heap | Form | Trusted


@dataclass(frozen=True)
class Move:
    """A move in one part of a sum. What it leaves there has yet to take the part's sign."""

    rest: Sum
    leaves: Sum | tuple[int, ...]
    sign: int = 1
    game: Game | None = None


@dataclass(frozen=True)
class Claim:
    sum: Sum
    first: bool


def reduced(games: Iterable[tuple[int, Game]]) -> Counter[tuple[int, Game]]:
    """The games as a total compares them. Counters treat a count of 0 as absent."""
    counts: Counter[tuple[int, Game]] = Counter()
    for sign, game in games:
        if isinstance(game, Form) and game.plain:
            counts[1, game] += sign
        elif isinstance(game, Position | Heap) and game.rules.impartial:
            counts[1, game] += 1
        else:
            counts[sign, game] += 1
    return counts


class Checker:
    def __init__(self) -> None:
        self.line = 0
        self.rules: list[tuple[int, BoardRules | HeapRules]] = []
        self.maps: list[tuple[int, Map]] = []
        self.games: list[tuple[int, Game]] = []
        self.claims: list[tuple[int, Claim]] = []
        self.unused: set[int] = set()
        self.trusted_lines = 0
        # The rules that may still be given moves. A later move would undo what had been shown of them.
        self.open_rules: BoardRules | HeapRules | None = None
        # The moves of Right's that still need a case, the next one last.
        self.cases: list[Move] = []
        # The claim that those cases are for. To use it in one of them would be circular.
        self.unfinished: Claim | None = None

    def state(self, kind: list[tuple[int, T]], item: T) -> None:
        kind.append((self.line, item))
        self.unused.add(self.line)

    def refer(self, kind: list[tuple[int, T]], word: str, name: str) -> T:
        number = natural(word)
        require(1 <= number <= len(kind), f"no earlier line states {name} {number}")
        line, item = kind[number - 1]
        self.unused.discard(line)
        return item

    def game(self, word: str) -> Game:
        require(word.startswith("g"), f"{quote(word)} is not a game")
        return self.refer(self.games, word[1:], "game")

    def board_rules(self, word: str) -> BoardRules:
        rules = self.refer(self.rules, word, "rules")
        if not isinstance(rules, BoardRules):
            raise ProofError("those rules are for heaps")
        return rules

    def read_sum(self, word: str) -> Sum:
        games, number, nimber = [], Fraction(0), 0
        for item in word.split(","):
            if item.startswith("g"):
                games.append((1, self.game(item)))
            elif item.startswith("-g"):
                games.append((-1, self.game(item[1:])))
            elif item.startswith("*"):
                nimber ^= natural(item[1:], MAX_COUNT)
            else:
                above, slash, below = item.partition("/")
                denominator = natural(below, MAX_DENOMINATOR) if slash else 1
                require(denominator.bit_count() == 1, "a denominator is not a power of 2")
                number += Fraction(integer(above, 1 << 63), denominator)
        require(len(games) <= MAX_COUNT and abs(number) < MAX_NUMBER, "the sum is too large")
        return Sum(tuple(games), number, nimber)

    def options(self, game: Game, player: int) -> list[Sum] | list[tuple[int, ...]]:
        if isinstance(game, Position):
            return game.rules.options(game.letters, player)
        if isinstance(game, Heap):
            return game.rules.options(game.size, player)
        if isinstance(game, Form):
            return game.options[player]
        require(player in game.options, "no earlier line gives these options of a trusted game")
        line, options = game.options[player]
        self.unused.discard(line)
        return options

    def moves(self, total: Sum, player: int) -> Iterator[Move]:
        """The player's moves, in the order by which they are counted."""
        games, number, nimber = total.games, total.number, total.nimber
        seen = set()
        for place, (sign, game) in enumerate(games):
            if (sign, game) not in seen:
                seen.add((sign, game))
                rest = Sum(games[:place] + games[place + 1 :], number, nimber)
                for option in self.options(game, player if sign > 0 else 1 - player):
                    yield Move(rest, option, sign, game)
        rest = Sum(games, number, 0)
        for smaller in range(nimber):
            yield Move(rest, Sum(nimber=smaller))
        if number.denominator > 1 or (number > 0 if player == LEFT else number < 0):
            change = Fraction(-1 if player == LEFT else 1, number.denominator)
            yield Move(Sum(games, Fraction(0), nimber), Sum(number=number + change))

    def read_piece(self, word: str, rules: BoardRules) -> tuple[Position, Map, list[int]]:
        """The piece's game, its map, and its sites that are not void."""
        name, at, where = word.partition("@")
        if not at:
            name, colon, where = word.partition(":")
            require(colon, f"{quote(word)} is not a piece")
        game = self.game(name)
        if not isinstance(game, Position) or game.rules is not rules:
            raise ProofError("a piece is not a position under the same rules")
        sites = [site for site, letter in enumerate(game.letters) if letter != VOID]
        if at:
            mapping = self.refer(self.maps, where, "map")
            require(mapping.rules is rules, "the map is for other rules")
            require(all(site in mapping.images for site in sites), "the map has no image for a site of the piece")
            return game, mapping, sites
        images = [natural(image, rules.sites - 1) for image in where.split(",")] if where else []
        require(len(images) == len(sites), "a piece must list one image for each site that is not void")
        return game, rules.make_map(1, rules.identity, dict(zip(sites, images, strict=True))), sites

    def read_cut(self, words: list[str], rules: BoardRules, letters: Letters, keeper: int) -> Sum:
        games = []
        piece_at: dict[int, int] = {}
        for piece, word in enumerate(words):
            game, mapping, sites = self.read_piece(word, rules)
            for site in sites:
                image = mapping.images[site]
                require(letters[image] == mapping.renaming[game.letters[site]], "a piece lands on the wrong letter")
                require(image not in piece_at, "two pieces land on one site")
                piece_at[image] = piece
            games.append((mapping.sign, game))
        rules.check_cut(letters, piece_at, keeper)
        return Sum(tuple(games))

    def read_pieces(self, words: list[str], move: Move) -> Sum:
        if isinstance(move.leaves, Sum):
            require(not words, "this move takes no pieces")
            return move.leaves
        if isinstance(move.game, Position):
            return self.read_cut(words, move.game.rules, move.leaves, LEFT if move.sign > 0 else RIGHT)
        assert isinstance(move.game, Heap)
        games = [self.game(word) for word in words]
        sizes = tuple(game.size if isinstance(game, Heap) and game.rules is move.game.rules else 0 for game in games)
        require(sizes == move.leaves, "the pieces are not the heaps that the move leaves")
        return Sum(tuple((1, game) for game in games))

    def check_total(self, total: Sum, words: list[str], first: bool) -> None:
        claims = [self.refer(self.claims, word, "claim") for word in words]
        require(all(claim is not self.unfinished for claim in claims), "a claim is used in one of its own cases")
        claimed = reduced(game for claim in claims for game in claim.sum.games)
        require(claimed == reduced(total.games), "the claims do not have the same games as the sum")
        firsts = sum(claim.first for claim in claims)
        require(firsts <= (1 if first else 0), "too many of the claims need Left to move first")
        number, nimber = total.number, total.nimber
        for claim in claims:
            number -= claim.sum.number
            nimber ^= claim.sum.nimber
        starts_here = first and firsts == 0
        require(number > 0 or (number == 0 and (nimber != 0) == starts_here), "Left does not win what is left over")

    def check_move(self, move: Move, words: list[str], first: bool) -> None:
        parts = split_at(words, "/")
        require(len(parts) == 2, "one slash must stand between the pieces and the claims")
        self.check_total(move.rest + self.read_pieces(parts[0], move).signed(move.sign), parts[1], first)

    def read_grid(self, alphabet: str, rows: int, columns: int, shape: str) -> BoardRules:
        return BoardRules(alphabet, rows * columns, Grid(rows, columns, shape))

    def read_graph(self, alphabet: str, sites: int, edges: list[str]) -> BoardRules:
        arcs: list[set[int]] = [set() for _ in range(sites)]
        for edge in edges:
            ends = re.split("[->]", edge)
            require(len(ends) == 2, f"{quote(edge)} is not an edge")
            tail, head = (natural(end, sites - 1) for end in ends)
            arcs[tail].add(head)
            if "-" in edge:
                arcs[head].add(tail)
        return BoardRules(alphabet, sites, Graph(arcs))

    def read_map(self, rules: BoardRules, sign: int, letters: str, words: list[str]) -> Map:
        renaming = rules.letters(letters)
        require(tuple(sorted(renaming)) == rules.identity, "the map's letters are not the alphabet in some order")
        require(renaming[VOID] == VOID, "the map renames the void")
        require(len(words) == rules.sites, "a map must have a word for each site")
        images = {site: natural(word, rules.sites - 1) for site, word in enumerate(words) if word != "-"}
        return rules.make_map(sign, renaming, images)

    def read_position(self, rules: BoardRules, word: str) -> Position:
        require(len(word) <= rules.sites, "the position has more letters than there are sites")
        return Position(rules, rules.letters(word) + (VOID,) * (rules.sites - len(word)))

    def read_heap(self, word: str, size: int) -> Heap:
        rules = self.refer(self.rules, word, "rules")
        if not isinstance(rules, HeapRules):
            raise ProofError("those rules are not for heaps")
        return Heap(rules, size)

    def read_form(self, words: list[str]) -> Form:
        options = [[self.read_sum(word) for word in side] for side in split_at(words, "|")]
        require(len(options) == 2, "a form must have one bar")
        games = (game for side in options for option in side for _, game in option.games)
        return Form(options, all(isinstance(game, Form) and game.plain for game in games))

    def read_options(self, game: Game, player: int, words: list[str]) -> None:
        if not isinstance(game, Trusted):
            raise ProofError("only a trusted game has an `options` line")
        require(player not in game.options, "these options have already been given")
        game.options[player] = (self.line, [self.read_sum(word) for word in words])
        self.unused.add(self.line)
        self.trusted_lines += 1

    def read_first(self, total: Sum, wanted: int, words: list[str]) -> Claim:
        # A claim needs the options of every trusted game in its sum, even those after the one that it moves in.
        moves = list(self.moves(total, LEFT))
        require(1 <= wanted <= len(moves), f"Left has no move {wanted}")
        self.check_move(moves[wanted - 1], words, first=False)
        return Claim(total, first=True)

    def conclude(self, difference: Sum, relation: str, words: list[str]) -> None:
        require(relation in RELATIONS, f"{quote(relation)} is not a relation")
        lists = split_at(words, "/")
        require(len(lists) == len(RELATIONS[relation]), "the relation needs another number of lists of claims")
        for (sign, first), claims in zip(RELATIONS[relation], lists, strict=True):
            self.check_total(difference.signed(sign), claims, first)
        if self.unused:
            raise ProofError("this line is never used", min(self.unused))

    def open(self, rules: BoardRules | HeapRules) -> None:
        self.state(self.rules, rules)
        self.open_rules = rules

    def read_line(self, words: list[str]) -> str | None:
        """Check a line after the first, and give the conclusion if it has one."""
        require(words[0] == "case" or not self.cases, "a move of Right's has no case")
        if words[0] not in ("move", "take"):
            self.open_rules = None
        rules = self.open_rules
        match words:
            case ["grid", alphabet, rows, columns, "plane" | "cylinder" | "torus" as shape]:
                self.open(self.read_grid(alphabet, natural(rows, MAX_SITES), natural(columns, MAX_SITES), shape))
            case ["graph", alphabet, sites, *edges]:
                self.open(self.read_graph(alphabet, natural(sites, MAX_SITES), edges))
            case ["heaps"]:
                self.open(HeapRules())
            case ["move", who, *stages] if isinstance(rules, BoardRules):
                rules.add_move(players(who), stages)
            case ["take", who, amount, "leave", count] if isinstance(rules, HeapRules):
                rules.add_take(players(who), amount, natural(count, 3), unequal=False)
            case ["take", who, amount, "leave", "2", "unequal"] if isinstance(rules, HeapRules):
                rules.add_take(players(who), amount, 2, unequal=True)
            case ["map", number, "+" | "-" as sign, letters, *images]:
                mapping = self.read_map(self.board_rules(number), 1 if sign == "+" else -1, letters, images)
                self.state(self.maps, mapping)
            case ["position", number, letters]:
                self.state(self.games, self.read_position(self.board_rules(number), letters))
            case ["heap", number, size]:
                self.state(self.games, self.read_heap(number, natural(size, MAX_COUNT)))
            case ["form", *options]:
                self.state(self.games, self.read_form(options))
            case ["trusted", *_]:
                self.state(self.games, Trusted())
            case ["options", game, "left" | "right" as who, *options]:
                self.read_options(self.game(game), players(who)[0], options)
            case ["first", word, number, *rest]:
                self.state(self.claims, self.read_first(self.read_sum(word), natural(number), rest))
            case ["second", word]:
                total = self.read_sum(word)
                self.cases = list(self.moves(total, RIGHT))[::-1]
                claim = Claim(total, first=False)
                self.state(self.claims, claim)
                self.unfinished = claim if self.cases else None
            case ["case", *rest]:
                require(self.cases, "no move of Right's is left for this case")
                self.check_move(self.cases.pop(), rest, first=True)
                if not self.cases:
                    self.unfinished = None
            case ["so", g, relation, h, "/", *rest]:
                self.conclude(self.read_sum(g) + self.read_sum(h).signed(-1), relation, rest)
                return f"{g} {relation} {h}"
            case _:
                raise ProofError(f"this {quote(words[0])} line is unknown, malformed or out of place")
        return None

    def lines(self, file: BinaryIO) -> Iterator[list[str]]:
        while raw := file.readline(MAX_LINE + 2):
            self.line += 1
            require(raw.endswith(b"\n"), "the line is too long, or has no line break")
            try:
                text = raw[:-1].removesuffix(b"\r").decode()
            except UnicodeDecodeError:
                raise ProofError("the line is not UTF-8") from None
            require(not re.search(r"[\x00-\x1f\x7f-\x9f]", text), "the line holds a control character")
            words = text.split(" ")
            require(all(words), "a line must be words with single spaces between")
            yield words

    def check(self, file: BinaryIO) -> str:
        lines = self.lines(file)
        require(next(lines, None) == ["cgt", "proof", "1"], "the first line must be `cgt proof 1`")
        for words in lines:
            if conclusion := self.read_line(words):
                require(next(lines, None) is None, "a line follows the conclusion")
                return conclusion
        raise ProofError("the proof ends with no conclusion")


def verdict(path: str) -> str:
    checker = Checker()
    try:
        with open(path, "rb") as file:
            conclusion = checker.check(file)
    except ProofError as error:
        return f"fails at line {error.line or max(checker.line, 1)}: {error}"
    except OSError as error:
        return f"fails at line {checker.line + 1}: the file cannot be read: {error.strerror}"
    except MemoryError:
        return f"fails at line {checker.line}: this checker has run out of memory"
    if checker.trusted_lines:
        print(f"{path}: `options` lines taken on trust: {checker.trusted_lines}", file=sys.stderr)
    return f"holds: {conclusion}"


def main(paths: list[str]) -> int:
    if not paths:
        print("usage: python3 second_checker.py FILE...", file=sys.stderr)
        return 2
    all_hold = True
    for path in paths:
        line = verdict(path)
        print(line)
        all_hold &= line.startswith("holds")
    return 0 if all_hold else 1


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
