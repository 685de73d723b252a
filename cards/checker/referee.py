"""The verdict on a whole log: by the rules named or, where they fail, by the nearest that fit."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import partial
from itertools import pairwise, product
from typing import Any, NamedTuple

from cards.engine import Rules, WarError
from cards.engine.card import Hand
from cards.engine.notation import write_cards
from cards.engine.options import OPTION_NAMED, OPTIONS
from cards.engine.pickup import fixed_order
from cards.engine.reader.grammar import NOTATION, NUMBERS, Style
from cards.engine.rules import RANDOM_PICKUPS, cards_dealt, chosen, full_war, pickup_of, rank
from cards.text import counted, listed

from .counting import COUNTINGS, WAYS_IN_WORDS, Counting, Counts
from .judging import SEATS, Fault, Replay, Step, deal_facts, deal_fault, deck_facts, replayed
from .log import (
    Held,
    Line,
    LoggedGame,
    Position,
    all_cards,
    marked_lines,
    read_games,
    write_position,
)

MOST_LINES = 30_000  # About a hundred games, and a few seconds.
SAMPLE = 100  # Lines from which to tell how a log is written.
ENOUGH_PICKUPS = 20  # So many random pickups pass for a fixed order about once in 250,000 logs.
LEAST_LIMIT = 500  # Battles. A program that gives up sooner is not guarding against a loop.

Dealt = tuple[Hand, Hand] | None


class GameResult(NamedTuple):
    counts: Counts
    winner: int  # 0 for a draw.


@dataclass(frozen=True)
class Ruling:
    verdict: str  # "right", "other-rules", "unfinished" or "wrong".
    answer: list[str]  # Sentences. The first is the verdict.
    games: int
    battles: int
    rules: Rules
    counting: Counting
    fault: Fault | None
    first_position: Position
    results: list[GameResult]  # Of each game that was followed from its deal to its end.

    def as_json(self) -> dict[str, Any]:
        step = self.fault and self.fault.step
        return {
            "verdict": self.verdict,
            "answer": " ".join(self.answer),
            "games": self.games,
            "battles": self.battles,
            "rules": dict(vars(self.rules)),
            "counting": self.counting._asdict(),
            "fault": step and {"game": step.game, "battle": step.battle, "line": step.line},
            "first_position": write_position(self.first_position),
        }


def referee(
    log: bytes | str,
    rules: Rules,
    counting: Counting,
    style: Style,
    *,
    pickup_is_named: bool = False,
    dealt: Dealt = None,
    most_lines: int | None = MOST_LINES,
) -> Ruling:
    """With `dealt`, a game must start from those hands, and not from a fair deal."""
    if rules.players != 2:
        raise WarError(f"The referee is for two players, not {rules.players}.")
    if not pickup_is_named:
        rules = replace(rules, pickup="shuffled")
    all_lines = marked_lines(log)
    lines = all_lines[:most_lines]
    read_as = _best_style(lines[:SAMPLE], rules, style, dealt)
    games = read_games(lines, rules, read_as)
    named = Trial(games, rules, [counting], dealt, lines[-1])
    other = _furthest(named) if named.fault else named
    if pickup_is_named and not other.fault:
        other.name_pickup(named)
    trial = named if other.fault else other
    verdict, answer = _verdict(named, other, rules, is_whole=lines == all_lines)
    if not trial.fault:
        answer += [*trial.notes.values(), _pickup_in_words(trial), *_gaps(trial)]
    if read_as.notation != style.notation:
        answer.append(f"The numbers were read as {NOTATION.choice(read_as.notation).label}.")
    if read_as.top_last != style.top_last:
        answer.append("The last card of each hand was read as its top card.")
    figures = (trial.games, trial.battles, trial.rules, trial.ways[0])
    return Ruling(verdict, answer, *figures, trial.fault, trial.first, trial.results)


def _best_style(lines: list[Line], rules: Rules, named: Style, dealt: Dealt) -> Style:
    """The reading in which most battles are right. Other numbers are tried only if they must be."""
    scores: dict[Style, int] = {}
    errors = []
    notations = NUMBERS if named.notation == NOTATION.classic else [named.notation]
    for notation, top_last in product(notations, {named.top_last: None, True: None}):
        style = Style(notation, top_last)
        try:
            positions = list(read_games(lines, rules, style)[0].positions.values())
        except WarError as error:
            errors.append(error)
            continue
        steps = [Step(1, 1, old, new) for old, new in pairwise(positions) if _is_playable(old)]
        scores[style] = sum(replayed(step, rules, []).difference() != "cards" for step in steps)
        if dealt and not _misdealt(positions[0], dealt):
            scores[style] += SAMPLE
        if top_last and notation == named.notation:
            break
    if not scores:
        raise errors[0]
    return max(scores, key=scores.__getitem__)


class Trial:
    """A log followed under one set of rules, up to its first fault."""

    def __init__(
        self, log: list[LoggedGame], rules: Rules, ways: list[Counting], dealt: Dealt, last: Line
    ) -> None:
        self.log, self.rules, self.dealt, self.last = log, rules, dealt, last
        self.ways = ways  # Of counting: those that still fit.
        self.first = next(iter(log[0].positions.values()))
        self.has_piles = any(a.pile or b.pile for a, b in log[0].positions.values())
        self.games = self.battles = self.pickups = 0
        self.results: list[GameResult] = []
        self.met: set[str] = set()
        self.notes: dict[str, str] = {}  # What could not be checked, by kind.
        fixed = [str(order) for order in _values("pickup") if order not in RANDOM_PICKUPS]
        self.orders = [fixed, fixed]  # For each player, the pickups that still fit.
        self._own_card_first: set[tuple[int, bool]] = set()  # By seat, with no war.
        self._deals: dict[Position, int] = {}
        self.fault: Fault | None = None
        for game in log:
            if not game.positions and game.end is None:
                self.notes["unfinished"] = f"It breaks off in line {last.number}."
                break
            self.games += 1
            self.fault = self._check_deal(game) or self._follow(game)
            if self.fault:
                break

    def _check_deal(self, game: LoggedGame) -> Fault | None:
        line, deal = next(iter(game.positions.items()), (game.end_line, (Held(()), Held(()))))
        facts = _misdealt(deal, self.dealt) if self.dealt else deal_facts(deal, self.rules)
        if facts and self.games == 1 and not self.dealt:
            is_small = 2 * len(all_cards(deal)) < cards_dealt(self.rules)
            if is_small and len(self.log) == 1 and _is_playable(deal):
                self.notes["deal"] = "So few cards are taken for a test deal: no deck is checked."
                return None
            if self._starts_late(game):
                self.notes["late"] = (
                    "Game 1 seems to lack its start, so its counts are not checked."
                )
                return None
        if not self.dealt and self._deals.setdefault(deal, self.games) != self.games:
            facts.append(f"The deal is the same as in game {self._deals[deal]}.")
        return deal_fault(Step(self.games, line, deal), facts)

    def _starts_late(self, game: LoggedGame) -> bool:
        """A terminal keeps only its last lines. But a bad deal would be bad in game 2 as well."""
        if deck_facts(self.first, self.rules):
            return False
        if self.log[1:] and self.log[1].positions:
            return not deal_facts(next(iter(self.log[1].positions.values())), self.rules)
        return any(battles > 1.2 * len(game.positions) for battles in (game.end or ())[1:2])

    def _follow(self, game: LoggedGame) -> Fault | None:
        is_late = self.games == 1 and "late" in self.notes
        end = game.end[:1] if game.end and is_late else game.end
        lines, counts = [*game.positions, game.end_line], Counts()
        for line, following in pairwise(lines):
            before, after = game.positions[line], game.positions.get(following)
            if not _is_playable(before):
                return None  # The log starts with a game's last position.
            if following == lines[-1]:
                after = None
            if not after and end is None:
                break
            # A program may print the position after its last battle, too.
            is_last = following in lines[-2:]
            step = Step(self.games, following, before, after, end if is_last else None, counts)
            replay = replayed(step, self.rules, self.ways)
            self.battles += 1
            kind = replay.difference()
            if kind == "played on" and is_last or kind == "count" and self._is_cut(game, replay):
                break
            if kind == "stopped" and self._may_stop(game, replay):
                return None
            if kind:
                if kind in ("winner", "count"):
                    replay.step = step._replace(line=game.end_line)
                return replay.fault()
            self._watch(replay)
            if replay.winner is not None:
                self.ways = [way for way in self.ways if not replay.miscounts(way)]
            counts.add(replay.battle)
            if replay.winner is not None:
                self.results += [] if is_late else [GameResult(counts, replay.winner)]
                return None
        self.notes["unfinished"] = (
            f'It breaks off in game {self.games:,}, before a whole "@war end" line. '
            "A crash, a cut paste and a limit on battles all look like that."
        )
        return None

    def _is_cut(self, game: LoggedGame, replay: Replay) -> bool:
        """Whether the log stops in the middle of a count."""
        right = " ".join(map(str, [replay.winner, *replay.figures(self.ways[0]).values()]))
        is_last = self.last.may_be_cut and self.last.number == game.end_line
        return is_last and right.startswith(" ".join(map(str, game.end or ())))

    def _may_stop(self, game: LoggedGame, replay: Replay) -> bool:
        """A program may stop a game that is endless, or so long that it takes it for endless."""
        *earlier, now = ([_ranks(a.cards), _ranks(b.cards)] for a, b in game.positions.values())
        # It may notice a repeat before it prints it, and may or may not look at the suits.
        kept, hands = map(_ranks, replay.unplayed), map(_ranks, replay.hands)
        following = [(top, sorted(hand)) for top, hand in zip(kept, hands, strict=True)]
        repeats = now in earlier or any(
            following == [(each[s][: len(following[s][0])], sorted(each[s])) for s in SEATS]
            for each in earlier
        )
        if repeats and not self.is_mixed and not self.has_piles:
            self.notes["endless"] = (
                f"The cards go round in a loop in game {self.games:,}, which is no fault: "
                "with a fixed order of picking up, some games never end."
            )
            return True
        lengths = [len(game.positions), *(game.end or ())[1:2]]
        is_round = any(n >= LEAST_LIMIT - 1 and n % 100 in (99, 0, 1) for n in lengths)
        if is_round and (game.end or ())[:1] not in ((1,), (2,)):
            self.notes["unfinished"] = (
                f"Game {self.games:,} stops with no winner, as if at a limit."
            )
            return True
        return False

    def _watch(self, replay: Replay) -> None:
        """Note the rare things that a battle met, and the order in which it was picked up."""
        battle, after = replay.battle, replay.step.after
        wars = battle.table[1:]
        if wars or replay.winner is not None:
            is_short = any(min(map(len, w)) < full_war(self.rules, n) for n, w in enumerate(wars))
            seen = (wars, wars[1:], is_short or battle.ran_short, replay.winner == 0)
            self.met.update(name for name, is_met in zip(_RARE, seen, strict=True) if is_met)
        if after and battle.taker and not battle.ran_short and not self.has_piles:
            seat, strength = battle.taker.seat, partial(rank, self.rules)
            won = list(after[seat].stack[len(replay.unplayed[seat]) :])
            self.orders[seat] = [
                o for o in self.orders[seat] if fixed_order(o, battle.table, seat, strength) == won
            ]
            if not wars and won:
                self.pickups += 1
                self._own_card_first.add((seat, won[0] == battle.table[0][seat][0]))

    @property
    def is_mixed(self) -> bool:
        return any({(seat, True), (seat, False)} <= self._own_card_first for seat in SEATS)

    @property
    def pickup(self) -> str | None:
        """Our name for the pickup that the log shows, if it has one."""
        one, two = self.orders
        if self.has_piles:
            return "won-pile"
        if one and two:
            return next((order for order in one if order in two), f"{one[0]},{two[0]}")
        return "shuffled" if self.is_mixed else None

    def name_pickup(self, named: "Trial") -> None:
        """Put the pickup that the log shows into the rules, unless the one that was named fits."""
        pickup = named.rules.pickup
        orders = [pickup_of(named.rules, seat) for seat in SEATS]
        fits = all(
            order in fitting if order not in RANDOM_PICKUPS else self._may_be(order, fitting)
            for order, fitting in zip(orders, self.orders, strict=True)
        )
        if fits or self.pickup:
            self.rules = replace(self.rules, pickup=pickup if fits else self.pickup)
        else:
            step = Step(1, next(iter(self.log[0].positions)), self.first)
            fact = "With no war, won cards always went under in the same order, not at random."
            self.fault = named.fault = named.fault or Fault(step, "the order of picking up", [fact])

    def _may_be(self, random_pickup: str, fitting: list[str]) -> bool:
        if self.has_piles or random_pickup == "won-pile":
            return self.has_piles == (random_pickup == "won-pile") or self.battles < 2
        return self.pickups < ENOUGH_PICKUPS or (self.is_mixed and not fitting)


_RARE = ("a war", "a double war", "a player with too few cards for a war", "a draw")


def _is_playable(position: Position) -> bool:
    return all(held.stack or held.pile for held in position)


def _ranks(cards: Hand) -> list[int]:
    return [card.value for card in cards]


def _values(option: str) -> list[Any]:
    return [choice.value for choice in OPTION_NAMED[option].choices]


def _misdealt(deal: Position, dealt: tuple[Hand, Hand]) -> list[str]:
    # Suits decide nothing, so a program may drop those that it was given.
    return [
        f"Player {seat + 1} was dealt {write_cards(dealt[seat])}, but starts with {deal[seat]}."
        for seat in SEATS
        if _ranks(deal[seat].cards) != _ranks(dealt[seat])
    ]


def _furthest(named: Trial) -> Trial:
    """The nearest rules and counting that fit the whole log or, if none do, the most of it.

    There are many, so each must first pass the battles at which earlier ones failed.
    """
    ways = sorted(COUNTINGS, key=lambda way: sum(map(str.__ne__, way, named.ways[0])))
    best, trial = named, named
    hurdles: list[Step] = []
    for rules in _other_rules(named):
        assert trial.fault and best.fault
        if not trial.fault.step.is_deal and trial.fault.step not in hurdles:
            hurdles.append(trial.fault.step)
        if any(replayed(step, rules, ways).difference() for step in hurdles):
            continue
        trial = Trial(named.log, rules, ways, named.dealt, named.last)
        if not trial.fault:
            return trial
        if trial.fault.step.line > best.fault.step.line:
            best = trial
        if trial.fault.step.is_deal:
            break  # All of these rules have the same deck.
    return best


def _other_rules(named: Trial) -> list[Rules]:
    """Nearest first. Each has any pickup, since the log itself shows which it has."""
    ours = replace(named.rules, pickup="shuffled")
    decks = [
        replace(ours, deck=deck, jokers=jokers, ranking=ranking)
        for deck, jokers, ranking in product(*map(_values, ("deck", "jokers", "ranking")))
    ]
    decks = [each for each in decks if not deck_facts(named.first, each)]
    if named.dealt or not decks:
        decks = [replace(ours, ranking=ranking) for ranking in _values("ranking")]
    names = ("face-down", "repeat-tie", "short", "giant-killer")
    options = {OPTION_NAMED[name].field: _values(name) for name in names} | _endings(named)
    choices = [dict(zip(options, each, strict=True)) for each in product(*options.values())]
    others = [replace(deck, **choice) for deck, choice in product(decks, choices)]
    return sorted(others, key=lambda rules: len(vars(rules).items() - vars(ours).items()))


def _endings(named: Trial) -> dict[str, list[Any]]:
    """Some goal or limit fits any game that stops early, so it must be round or end several."""
    games = [list(game.positions.values()) for game in named.log if game.end is not None]
    cards = len(all_cards(named.first))
    most = max((len(h.cards) for game in games for each in game[:-1] for h in each), default=cards)
    goals = [most + 5 - most % 5, *([most + 1, most + 2] if len(games) > 2 else [])]
    goals = [goal for goal in goals if cards / 2 < goal < cards - 1 > 30]
    lengths = [len(game) for game in games] or [0]
    limits = [max(lengths), max(lengths) - 1]  # The last position may be printed too.
    is_shared = lengths.count(max(lengths)) > 2
    limits = [n for n in limits if 0 < n <= 100_000 and (is_shared or n % 25 == 0)]
    return {
        "goal": list(dict.fromkeys([named.rules.goal, None, *goals])),
        "max_battles": list(dict.fromkeys([named.rules.max_battles, None, *limits])),
    }


def _verdict(named: Trial, other: Trial, asked: Rules, *, is_whole: bool) -> tuple[str, list[str]]:
    choices = ((chosen(other.rules, option), chosen(asked, option)) for option in OPTIONS)
    changes = [choice.meaning for choice, ours in choices if choice != ours]
    ways = zip(other.ways[0], named.ways[0], strict=True) if other is not named else ()
    changes += [f"{WAYS_IN_WORDS[way].capitalize()}." for way, ours in ways if way != ours]
    if named.fault and other.fault:
        answer = [f"The log differs from the rules in {named.fault.place}.", *named.fault.facts]
        if changes and other.battles > 2 * named.battles:
            further = f"Other rules fit further, up to {other.fault.place}, so try those too."
            answer.append(" ".join([further, *changes]))
        if named.fault.step.battle == 1 and any("vanished" in fact for fact in named.fault.facts):
            answer.append('If won cards wait on a side pile, print each hand as "stack + pile".')
        return "wrong", answer
    if not is_whole:
        other.notes["unfinished"] = (
            f"The log is long, so it was checked to line {other.last.number}."
        )
    checked = f"{counted(other.battles, 'battle')} in {counted(other.games, 'game')}"
    if changes:
        answer = [f"The log is right only by other rules than you chose: {checked}.", *changes]
        if named.fault:
            answer += [f"It first differs from yours in {named.fault.place}.", *named.fault.facts]
        return "other-rules", [*answer, "That is no all-clear: other rules can hide a mistake."]
    if "unfinished" in other.notes:
        return "unfinished", [f"The log is right as far as it was followed: {checked}."]
    return "right", [f"The log is right: {checked}."]


def _pickup_in_words(trial: Trial) -> str:
    if trial.has_piles:
        return "Won cards wait on a side pile. Whether that is shuffled was not checked."
    if trial.is_mixed:
        return "Won cards were picked up in a mixed order."
    if trial.pickups < ENOUGH_PICKUPS:
        return "There are too few battles to tell if won cards are picked up in a fixed order."
    how = "After a war it was mixed, or in an order that we do not list."
    if trial.pickup:
        how = OPTION_NAMED["pickup"].choice(trial.pickup).meaning
    return (
        f"Won cards were picked up in a fixed order. {how} "
        "The order alone can move the average from about 150 battles to 1,000."
    )


def _gaps(trial: Trial) -> Iterator[str]:
    """What a pass does not vouch for."""
    if unmet := [each for each in _RARE if each not in trial.met]:
        how = "Play a test deal" if unmet == ["a draw"] else "Play more games, or a test deal"
        yield f"The log never met {listed(unmet, 'or')}. {how} that has one."
    printed = max(len(game.end or ()) for game in trial.log)
    if unsaid := ["winner", "battles", "wars", "double wars"][printed:]:
        yield f'Print the {listed(unsaid)} after "@war end" to have that checked too.'
