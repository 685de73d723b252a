"""The verdict on a whole log: by the rules named or, where they fail, by the nearest that fit."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import dropwhile, islice, pairwise, product
from typing import Any

from cards.engine import Rules, WarError
from cards.engine.card import Hand
from cards.engine.notation import write_cards
from cards.engine.options import OPTION_NAMED, OPTIONS
from cards.engine.reader.grammar import NOTATION, NUMBERS, Style
from cards.engine.rules import RANDOM_PICKUPS, chosen, full_war
from cards.text import counted, listed

from .counting import COUNTINGS, OUR_COUNTING, WAYS_IN_WORDS, Counting, Counts
from .judging import SEATS, Fault, Replay, Step, deal_facts, deal_fault, deck_facts, replayed
from .log import Held, Line, LoggedGame, Position, all_cards, is_playable, marked_lines, read_games
from .questions import FIXED_PICKUPS

MOST_LINES = 100_000  # Over 300 games, and several seconds.
SAMPLE = 100  # Lines from which to tell how a log is written.
ENOUGH_PICKUPS = 20  # So many random pickups pass for a fixed order about once in 250,000 logs.
LEAST_LIMIT = 500  # Battles. A program that gives up sooner is not guarding against a loop.
BATTLES_FOR_A_CHANGE = 5  # Of a rule, or of a way of counting, after the first.
LARGEST_TEST_DEAL = 25  # Cards.
RARE = ("a war", "a double war", "a player with too few cards for a war", "a draw")

Dealt = tuple[Hand, Hand] | None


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
    results: list[Counts]  # Of each game that was followed from its deal to its end.
    breaks_off: bool  # A game that the program gave up at its own limit does not count as that.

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
            "first_position": " | ".join(map(str, self.first_position)),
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
    any_pickup = replace(rules, pickup="shuffled")
    rules = rules if pickup_is_named else any_pickup
    unread = dropwhile(lambda line: line.is_end, marked_lines(log))  # A paste may start with one.
    lines = list(islice(unread, most_lines))
    if not lines:
        raise WarError('The log has no line like "@war 7H AC 10D | 2S 3S 9C".')
    read_as = _best_style(lines[:SAMPLE], any_pickup, style, dealt)
    games, unreadable = read_games(lines, rules, read_as)
    if unreadable and not games[0].positions:
        raise unreadable
    starts_late = len(games) > 1 and not dealt and _lacks_its_start(games[0], games[1], rules)
    named = Hearing(games[1:] if starts_late else games, rules, [counting], dealt)
    hearing = _other_hearing(named) or named
    if pickup_is_named and not hearing.fault:
        hearing = _with_its_pickup(hearing, named)
    if unreadable and not hearing.fault:
        raise unreadable
    if next(unread, None):
        hearing.notes["unfinished"] = (
            f"It is long, so it was checked up to line {lines[-1].number}."
        )
    verdict, answer = _verdict(hearing, named, rules, counting)
    if starts_late:
        answer.append("The log begins in the middle of a game, which was left out.")
    if read_as.notation != style.notation:
        answer.append(f"The numbers were read as {NOTATION.choice(read_as.notation).label}.")
    if read_as.top_last != style.top_last:
        answer.append("The last card of each hand was read as its top card.")
    return Ruling(
        verdict=verdict,
        answer=answer,
        games=hearing.games,
        battles=hearing.battles,
        rules=hearing.rules,
        counting=hearing.ways[0],
        fault=hearing.fault,
        first_position=hearing.log[0].first,
        results=hearing.results,
        breaks_off="unfinished" in hearing.notes,
    )


def _lacks_its_start(first: LoggedGame, second: LoggedGame, rules: Rules) -> bool:
    """A terminal keeps only its last lines. The game's own count of battles shows the loss."""
    end = first.end or ()  # The winner, then the battles, if they were printed.
    is_short = len(end) > 1 and end[1] > len(first.positions)
    return is_short and bool(deal_facts(first.first, rules)) and not deal_facts(second.first, rules)


def _best_style(lines: list[Line], rules: Rules, named: Style, dealt: Dealt) -> Style:
    """The reading in which most battles are right. Other numbers are tried only if they must be."""

    def score(style: Style) -> tuple[bool, bool, bool, int]:
        games, unreadable = read_games(lines, rules, style)
        pairs = pairwise(games[0].positions.values())
        steps = [Step(1, 1, old, new) for old, new in pairs if is_playable(old)]
        kinds = [replayed(step, rules, [OUR_COUNTING]).difference() for step in steps]
        is_as_dealt = bool(dealt and not _misdealt(games[0].first, dealt))
        return not unreadable, bool(games[0].positions), is_as_dealt, -kinds.count("cards")

    notations = [named.notation]
    if named.notation == NOTATION.classic and read_games(lines, rules, named)[1]:
        notations += NUMBERS
    return max((Style(*each) for each in product(notations, [named.top_last, True])), key=score)


class Pickups:
    """What a log shows of the order in which won cards are picked up."""

    def __init__(self) -> None:
        self.count = 0
        self.has_piles = self.is_mixed = False
        self._own_card_first: dict[tuple[int, bool], bool] = {}

    def watch(self, replay: Replay, after: Position, seat: int) -> None:
        self.count += 1
        self.has_piles |= bool(after[seat].pile)
        flip, *wars = replay.battle.table
        if wars:
            return
        if self.has_piles:
            self.is_mixed |= any(map(_was_shuffled, replay.step.before, after))
        else:
            # Any fixed order, even one that we do not list, does the same in the same situation.
            own, other = flip[seat][0], flip[1 - seat][0]
            situation, own_first = (seat, own.value > other.value), after[seat].stack[-2] == own
            self.is_mixed |= self._own_card_first.setdefault(situation, own_first) != own_first

    def __str__(self) -> str:
        if self.has_piles:
            seen = "is shuffled" if self.is_mixed else "was never seen to be shuffled"
            return f"Won cards wait on a side pile, which {seen}."
        if self.is_mixed:
            return "Won cards were picked up in a mixed order."
        if self.count < ENOUGH_PICKUPS:
            return "There are too few battles to tell if won cards are picked up in a fixed order."
        return (
            "Outside wars, won cards were picked up in a fixed order. "
            "The order alone can move the average from about 150 battles to 1,000."
        )


def _was_shuffled(old: Held, new: Held) -> bool:
    """A long pile became the stack, and cards that lay together are apart, read from either end."""
    if len(old.pile) <= 8 or len(new.pile) > 2:
        return False
    return write_cards(old.pile[2:6]) not in write_cards(new.stack + new.stack[::-1])


class Hearing:
    """A log followed under one set of rules, up to its first fault."""

    def __init__(
        self, log: list[LoggedGame], rules: Rules, ways: list[Counting], dealt: Dealt
    ) -> None:
        self.log, self.rules, self.dealt = log, rules, dealt
        self.ways = ways  # Of counting: those that still fit.
        self.games = self.battles = 0
        self.results: list[Counts] = []
        self.pickups = Pickups()
        self.met: set[str] = set()
        self.notes: dict[str, str] = {}  # What could not be checked, by kind.
        self.fault: Fault | None = None
        self._deals: dict[Position, int] = {}
        # Several games of one small size are a small deck, and no test deals.
        sizes = {len(all_cards(game.first)) for game in log if game.positions}
        is_one_deck = len(log) > 1 and len(sizes) == 1
        self._has_test_deals = max(sizes) <= LARGEST_TEST_DEAL and not is_one_deck
        for game in log:
            if not game.positions and game.end is None:
                self.notes["unfinished"] = "It breaks off in its last line."
            elif not self.fault:
                self.games += 1
                self.fault = self._check_deal(game) or self._follow(game)

    def _check_deal(self, game: LoggedGame) -> Fault | None:
        deal = game.first
        step = Step(self.games, min(game.positions, default=game.end_line), deal)
        if self.dealt:
            return deal_fault(step, _misdealt(deal, self.dealt))
        if self._has_test_deals and is_playable(deal):
            self.notes["deal"] = "So few cards are taken for a test deal: the deck is not checked."
            return None
        facts = deal_facts(deal, self.rules)
        if self._deals.setdefault(deal, self.games) != self.games:
            facts.append(f"The deal is the same as in game {self._deals[deal]}.")
        return deal_fault(step, facts)

    def _follow(self, game: LoggedGame) -> Fault | None:
        lines, counts = [*game.positions, game.end_line], Counts()
        for line, following in pairwise(lines):
            before, after = game.positions[line], game.positions.get(following)
            if not after and game.end is None:
                break
            is_last = following in lines[-2:]  # The position after the last battle may be printed.
            step = Step(self.games, following, before, after, game.end if is_last else None, counts)
            replay = replayed(step, self.rules, self.ways)
            self.battles += 1
            if kind := replay.difference():
                if _breaks_off(game, replay, self.ways[0]):
                    break
                if kind == "stopped" and not self.pickups.is_mixed and _loops(game, replay):
                    self.notes["endless"] = (
                        f"The cards go round in a loop in game {self.games:,}, which is no fault: "
                        "with a fixed order of picking up, some games never end."
                    )
                    return None
                if kind == "stopped" and _is_at_a_limit(game):
                    self.notes["limit"] = f"Game {self.games} stops, as if at a limit."
                    return None
                if kind in ("winner", "count"):
                    replay.step = step._replace(line=game.end_line)
                return replay.fault()
            self._watch(replay)
            if replay.winner is not None:
                self.ways = [way for way in self.ways if not replay.miscounts(way)]
                self.results.append(replay.counts)
                return None
            counts.add(replay.battle)
        self.notes["unfinished"] = (
            f'Game {self.games:,} has no whole "@war end" line: print one after every game. '
            "A crash, a cut paste and a limit on battles all look like that."
        )
        return None

    def _watch(self, replay: Replay) -> None:
        battle, wars = replay.battle, replay.battle.table[1:]
        if wars or replay.winner is not None:
            is_short = any(min(map(len, w)) < full_war(self.rules, n) for n, w in enumerate(wars))
            seen = (wars, wars[1:], is_short or battle.ran_short, replay.winner == 0)
            self.met.update(name for name, is_met in zip(RARE, seen, strict=True) if is_met)
        if replay.step.after and battle.taker and not battle.ran_short:
            self.pickups.watch(replay, replay.step.after, battle.taker.seat)


def _is_at_a_limit(game: LoggedGame) -> bool:
    """A program may give up on a very long game, at a round number of battles, with no winner."""
    battles, winner = len(game.positions), (game.end or (0,))[0]
    return winner not in (1, 2) and battles >= LEAST_LIMIT - 1 and battles % 100 in (99, 0, 1)


def _breaks_off(game: LoggedGame, replay: Replay, way: Counting) -> bool:
    """The game is over, and only its end line is missing or cut short."""
    if game.end is not None:
        right = " ".join(map(str, [replay.winner, *replay.counts.counted(way).values()]))
        is_cut = game.end_may_be_cut and right.startswith(" ".join(map(str, game.end)))
        return is_cut and replay.difference() == "count"
    if replay.winner is None or not replay.step.after:
        return False
    return replay.leads_to(replay.step.after) or not deal_facts(replay.step.after, replay.rules)


def _loops(game: LoggedGame, replay: Replay) -> bool:
    """Whether the battle leads to ranks that were met before. A program may stop at that."""

    def comes_next(held: Held, unplayed: Hand, hand: Hand) -> bool:
        ranks = _ranks(held.cards)
        return ranks[: len(unplayed)] == _ranks(unplayed) and sorted(ranks) == sorted(_ranks(hand))

    earlier = game.positions.values()
    return any(all(map(comes_next, each, replay.unplayed, replay.hands)) for each in earlier)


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


def _other_hearing(named: Hearing) -> Hearing | None:
    """By the nearest rules and counting that fit the whole log.

    There are hundreds, so each must first pass the battles at which earlier ones failed.
    """
    if not named.fault:
        return None
    ways = sorted(COUNTINGS, key=lambda way: sum(map(str.__ne__, way, named.ways[0])))
    hurdles = [] if named.fault.step.is_deal else [named.fault.step]
    for rules in _other_rules(named):
        if any(replayed(step, rules, ways).difference() for step in hurdles):
            continue
        hearing = Hearing(named.log, rules, ways, named.dealt)
        if not hearing.fault:
            # Enough changes can excuse almost any few battles.
            changes = _changes(hearing, replace(named.rules, pickup=rules.pickup), named.ways[0])
            return hearing if len(changes) <= 1 + hearing.battles // BATTLES_FOR_A_CHANGE else None
        if hearing.fault.step.is_deal:
            break  # All of these rules have the same deck.
        hurdles.append(hearing.fault.step)
    return None


def _other_rules(named: Hearing) -> list[Rules]:
    """Nearest first. Each has any pickup, since the log itself shows which it has."""
    ours = replace(named.rules, pickup="shuffled")
    decks = [
        replace(ours, deck=deck, jokers=jokers, ranking=ranking)
        for deck, jokers, ranking in product(*map(_values, ("deck", "jokers", "ranking")))
    ]
    decks = [each for each in decks if not deck_facts(named.log[0].first, each)]
    if named.dealt or not decks:
        decks = [replace(ours, ranking=ranking) for ranking in _values("ranking")]
    names = ("face-down", "repeat-tie", "short", "giant-killer")
    options = {OPTION_NAMED[name].field: _values(name) for name in names} | _endings(named)
    choices = [dict(zip(options, each, strict=True)) for each in product(*options.values())]
    others = [replace(deck, **choice) for deck, choice in product(decks, choices)]
    return sorted(others, key=lambda rules: len(vars(rules).items() - vars(ours).items()))


def _endings(named: Hearing) -> dict[str, list[Any]]:
    """Some goal or limit fits any game that stops early, so it must be round, or end several."""
    games = [list(game.positions.values()) for game in named.log if game.end is not None]
    goals, limits = [named.rules.goal, None], [named.rules.max_battles, None]
    # The position after the last battle may be printed too, so a game's last is left out.
    most = max(
        (len(held.cards) for game in games for each in game[:-1] for held in each), default=0
    )
    for goal in [most + 5 - most % 5, *([most + 1, most + 2] if len(games) > 2 else [])]:
        # Nobody means to play for all the cards but the last few.
        if LARGEST_TEST_DEAL < goal <= len(all_cards(named.log[0].first)) - 5:
            goals.append(goal)
    lengths = [len(game) for game in games]
    longest = max(lengths, default=0)
    for limit in (longest, longest - 1):
        if 0 < limit <= 100_000 and (limit % 25 == 0 or lengths.count(longest) > 2):
            limits.append(limit)
    return {"goal": list(dict.fromkeys(goals)), "max_battles": list(dict.fromkeys(limits))}


def _with_its_pickup(hearing: Hearing, named: Hearing) -> Hearing:
    """A hearing that fits, with the pickup that was named or else the one that the log shows."""
    ours, seen = named.rules.pickup, hearing.pickups
    if seen.has_piles or seen.is_mixed:
        shown = ["won-pile" if seen.has_piles else "shuffled"]
    else:
        shown = list(FIXED_PICKUPS)
    # No one battle can break a random pickup, but many can show another.
    is_belied = ours in RANDOM_PICKUPS and ours not in shown and seen.count >= ENOUGH_PICKUPS
    for pickup in shown if is_belied else [ours, *shown]:
        if pickup == hearing.rules.pickup:
            return hearing
        other = Hearing(
            hearing.log, replace(hearing.rules, pickup=pickup), hearing.ways, hearing.dealt
        )
        if not other.fault:
            return other
    step = Step(1, min(named.log[0].positions), named.log[0].first)
    fact = "With no war, won cards always went under in the same order, not at random."
    named.fault = named.fault or Fault(step, "in the order of picking up", [fact])
    return named


def _changes(hearing: Hearing, rules: Rules, counting: Counting) -> list[str]:
    choices = ((chosen(hearing.rules, option), chosen(rules, option)) for option in OPTIONS)
    ways = [f"{WAYS_IN_WORDS[way].capitalize()}." for way in hearing.ways[0] if way not in counting]
    return [choice.meaning for choice, ours in choices if choice != ours] + ways


def _verdict(
    hearing: Hearing, named: Hearing, rules: Rules, counting: Counting
) -> tuple[str, list[str]]:
    if fault := hearing.fault:
        return "wrong", [fault.headline, *fault.facts, *_advice(fault, hearing)]
    checked = f"{counted(hearing.battles, 'battle')} in {counted(hearing.games, 'game')}"
    remarks = [*hearing.notes.values(), str(hearing.pickups), *_gaps(hearing)]
    if changes := _changes(hearing, rules, counting):
        answer = [f"The log is right only by other rules than you chose: {checked}.", *changes]
        if named.fault:
            answer += [f"It first differs from yours {named.fault.place}.", *named.fault.facts]
        doubt = "If you did not mean to play that way, look there: other rules can hide a mistake."
        return "other-rules", [*answer, doubt, *remarks]
    if hearing.notes.keys() & {"unfinished", "limit"}:
        return "unfinished", [f"The log is right as far as it was followed: {checked}.", *remarks]
    return "right", [f"The log is right: {checked}.", *remarks]


def _advice(fault: Fault, hearing: Hearing) -> Iterator[str]:
    """Where a sound program's log would look the same, by how it is printed, copied or ended."""
    step = fault.step
    if step.game == 1 and "not equal" in fault.facts[0]:
        yield "The log must start before the first battle. A long paste often lacks its start."
    if "stopped although" in fault.facts[-1]:
        yield "If your game has a goal or a limit on battles, name it among your rules."
    if step.battle == 1 and "vanished" in fault.facts[-1] and not hearing.pickups.has_piles:
        yield 'If won cards wait on a side pile, print the stack, "+" and the pile.'


def _gaps(hearing: Hearing) -> Iterator[str]:
    """What a pass does not vouch for."""
    if unmet := [each for each in RARE if each not in hearing.met]:
        yield f"The log never met {listed(unmet, 'or')}."
        if unmet != ["a draw"]:
            yield "Play more games, or small test deals."
        if "a draw" in unmet:
            yield "A draw is very rare. To meet one, check a game in which each player has one 5."
    printed = max(len(game.end or ()) for game in hearing.log)
    if unsaid := ["winner", "battles", "wars", "double wars"][printed:]:
        yield f'Print the {listed(unsaid)} after "@war end" to have that checked too.'
