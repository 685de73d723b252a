"""The verdict on a whole log: by the rules named or, where they fail, by the nearest that fit."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import partial
from itertools import islice, pairwise, product
from typing import Any, NamedTuple

from cards.engine import Rules, WarError
from cards.engine.card import Hand
from cards.engine.notation import write_cards
from cards.engine.options import OPTION_NAMED, OPTIONS
from cards.engine.pickup import fixed_order
from cards.engine.reader.grammar import NOTATION, NUMBERS, Style
from cards.engine.rules import RANDOM_PICKUPS, chosen, full_war, pickup_is_fixed, pickup_of, rank
from cards.text import counted, listed

from .counting import COUNTINGS, OUR_COUNTING, WAYS_IN_WORDS, Counting, Counts
from .judging import SEATS, Fault, Replay, Step, deal_facts, deal_fault, deck_facts, replayed
from .log import Line, LoggedGame, Position, all_cards, is_playable, marked_lines, read_games

MOST_LINES = 100_000  # Over 300 games, and several seconds.
SAMPLE = 100  # Lines from which to tell how a log is written.
ENOUGH_PICKUPS = 20  # So many random pickups pass for a fixed order about once in 250,000 logs.
LEAST_LIMIT = 500  # Battles. A program that gives up sooner is not guarding against a loop.
BATTLES_FOR_A_CHANGE = 5  # Of a rule, or of a way of counting, after the first.
LARGEST_TEST_DEAL = 25  # Cards.
RARE = ("a war", "a double war", "a player with too few cards for a war", "a draw")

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
    unread = marked_lines(log)
    lines = list(islice(unread, most_lines))
    read_as = _best_style(lines[:SAMPLE], any_pickup, style, dealt)
    named = Trial(read_games(lines, rules, read_as), rules, [counting], dealt, lines[-1])
    trial = (_other_trial(named) or named) if named.fault else named
    if pickup_is_named and not trial.fault:
        trial = _with_its_pickup(trial, named)
    if next(unread, None):
        trial.notes["unfinished"] = f"It is long, so it was checked up to line {lines[-1].number}."
    verdict, answer = _verdict(trial, named, rules, counting)
    if read_as.notation != style.notation:
        answer.append(f"The numbers were read as {NOTATION.choice(read_as.notation).label}.")
    if read_as.top_last != style.top_last:
        answer.append("The last card of each hand was read as its top card.")
    figures = (trial.games, trial.battles, trial.rules, trial.ways[0])
    return Ruling(verdict, answer, *figures, trial.fault, trial.log[0].first, trial.results)


def _best_style(lines: list[Line], rules: Rules, named: Style, dealt: Dealt) -> Style:
    """The reading in which most battles are right. Other numbers are tried only if they must be."""

    def score(style: Style) -> tuple[bool, int]:
        game = read_games(lines, rules, style)[0]
        pairs = pairwise(game.positions.values())
        steps = [Step(1, 1, old, new) for old, new in pairs if is_playable(old)]
        kinds = [replayed(step, rules, [OUR_COUNTING]).difference() for step in steps]
        return bool(dealt and not _misdealt(game.first, dealt)), -kinds.count("cards")

    def is_readable(notation: str) -> bool:
        try:
            return bool(read_games(lines, rules, Style(notation)))
        except WarError:
            return False

    notations = [named.notation]
    if named.notation == NOTATION.classic and not is_readable(named.notation):
        notations = list(filter(is_readable, NUMBERS)) or notations
    return max((Style(*each) for each in product(notations, [named.top_last, True])), key=score)


class Pickups:
    """What a log shows of the order in which won cards are picked up."""

    def __init__(self) -> None:
        fixed = [order for order in _values("pickup") if order not in RANDOM_PICKUPS]
        self.orders = [fixed, fixed]  # For each player, those that still fit.
        self.seen = 0  # With no war.
        self.has_piles = self.pile_is_shuffled = False
        self._own_card_first: list[set[bool]] = [set(), set()]

    def watch(self, replay: Replay, after: Position, seat: int) -> None:
        table = replay.battle.table
        self.has_piles |= bool(after[seat].pile)
        if self.has_piles:
            for old, new in zip(replay.step.before, after, strict=True):
                if len(table) == 1 and len(old.pile) > 8 and len(new.pile) <= 2:
                    turned = write_cards(new.stack + new.stack[::-1])  # It may be turned over.
                    self.pile_is_shuffled |= write_cards(old.pile[2:6]) not in turned
            return
        won = list(after[seat].stack[len(replay.unplayed[seat]) :])
        strength = partial(rank, replay.rules)
        self.orders[seat] = [
            order for order in self.orders[seat] if fixed_order(order, table, seat, strength) == won
        ]
        if len(table) == 1:
            self.seen += 1
            self._own_card_first[seat].add(won[0] == table[0][seat][0])

    def of(self, seat: int) -> list[str]:
        """Our names for what this player may be doing. There is none for an unlisted order."""
        if self.has_piles:
            return ["won-pile"]
        if self.seen < ENOUGH_PICKUPS:
            return [*self.orders[seat], "shuffled", *([] if self.seen else ["won-pile"])]
        return self.orders[seat] or (["shuffled"] if len(self._own_card_first[seat]) > 1 else [])

    @property
    def name(self) -> str | None:
        one, two = map(self.of, SEATS)
        shared = [order for order in one if order in two]
        return next(iter(shared), f"{one[0]},{two[0]}") if one and two else None

    @property
    def is_mixed(self) -> bool:
        varies = (len(self._own_card_first[s]) > 1 and not self.orders[s] for s in SEATS)
        return self.pile_is_shuffled or any(varies)

    def __str__(self) -> str:
        if self.has_piles:
            seen = "is shuffled" if self.is_mixed else "was never seen to be shuffled"
            return f"Won cards wait on a side pile, which {seen}."
        if self.is_mixed:
            return "Won cards were picked up in a mixed order."
        if self.seen < ENOUGH_PICKUPS:
            return "There are too few battles to tell if won cards are picked up in a fixed order."
        how = "After a war it was mixed, or one that we do not list."
        return (
            "Won cards were picked up in a fixed order. "
            f"{OPTION_NAMED['pickup'].choice(self.name).meaning if self.name else how} "
            "The order alone can move the average from about 150 battles to 1,000."
        )


class Trial:
    """A log followed under one set of rules, up to its first fault."""

    def __init__(
        self, log: list[LoggedGame], rules: Rules, ways: list[Counting], dealt: Dealt, last: Line
    ) -> None:
        self.log, self.rules, self.dealt, self.last = log, rules, dealt, last
        self.ways = ways  # Of counting: those that still fit.
        self.games = self.battles = 0
        self.results: list[GameResult] = []
        self.pickups = Pickups()
        self.met: set[str] = set()
        self.notes: dict[str, str] = {}  # What could not be checked, by kind.
        self.fault: Fault | None = None
        self._deals: dict[Position, int] = {}
        # Several games of one small size are a small deck, and no test deals.
        sizes = {len(all_cards(game.first)) for game in log if game.positions}
        self._has_test_deals = max(sizes) <= LARGEST_TEST_DEAL and len(sizes) >= min(len(log), 2)
        for game in log:
            if not game.positions and game.end is None:
                self.notes["unfinished"] = f"It breaks off in line {last.number}."
            elif not self.fault:
                self.games += 1
                self.fault = self._check_deal(game) or self._follow(game)

    def _check_deal(self, game: LoggedGame) -> Fault | None:
        deal = game.first
        step = Step(self.games, min(game.positions, default=game.end_line), deal)
        if self.dealt:
            return deal_fault(step, _misdealt(deal, self.dealt))
        facts = deal_facts(deal, self.rules)
        if self._has_test_deals and is_playable(deal):
            self.notes["deal"] = "So few cards are taken for a test deal: the deck is not checked."
            return None
        if facts and self.games == 1 and self._starts_late(game):
            self.notes["late"] = "Game 1 seems to lack its start, so its counts are not checked."
            return None
        if self._deals.setdefault(deal, self.games) != self.games:
            facts.append(f"The deal is the same as in game {self._deals[deal]}.")
        return deal_fault(step, facts)

    def _starts_late(self, game: LoggedGame) -> bool:
        """A terminal keeps only its last lines. But a bad deal would be bad in game 2 as well."""
        if deck_facts(game.first, self.rules):
            return False
        if len(self.log) > 1:
            return not deal_facts(self.log[1].first, self.rules)
        return any(battles > 1.2 * len(game.positions) for battles in (game.end or ())[1:2])

    def _follow(self, game: LoggedGame) -> Fault | None:
        if not is_playable(game.first):
            return None  # The log starts with a game's last position.
        is_late = self.games == 1 and "late" in self.notes
        end = game.end[:1] if game.end and is_late else game.end
        lines, counts = [*game.positions, game.end_line], Counts()
        for line, following in pairwise(lines):
            before, after = game.positions[line], game.positions.get(following)
            if not after and end is None:
                break
            is_last = following in lines[-2:]  # The position after the last battle may be printed.
            step = Step(self.games, following, before, after, end if is_last else None, counts)
            replay = replayed(step, self.rules, self.ways)
            self.battles += 1
            if kind := replay.difference():
                if (kind == "played on" and is_last) or self._is_cut(game, replay):
                    break
                if kind == "stopped" and self._may_stop(game, replay):
                    return None
                if kind in ("winner", "count"):
                    replay.step = step._replace(line=game.end_line)
                return replay.fault()
            self._watch(replay)
            if replay.winner is not None:
                self.ways = [way for way in self.ways if not replay.miscounts(way)]
                self.results += [] if is_late else [GameResult(replay.counts, replay.winner)]
                return None
            counts.add(replay.battle)
        self.notes["unfinished"] = (
            f'It breaks off in game {self.games:,}, before a whole "@war end" line. '
            "A crash, a cut paste and a limit on battles all look like that."
        )
        return None

    def _is_cut(self, game: LoggedGame, replay: Replay) -> bool:
        """Whether the log stops in the middle of a count."""
        right = " ".join(map(str, [replay.winner, *replay.counts.counted(self.ways[0]).values()]))
        is_last = self.last.may_be_cut and self.last.number == game.end_line
        is_count = replay.difference() == "count"
        return is_last and is_count and right.startswith(self.last.text.strip())

    def _may_stop(self, game: LoggedGame, replay: Replay) -> bool:
        """A program may stop a game that is endless, or so long that it takes it for endless."""
        *earlier, now = ([_ranks(a.cards), _ranks(b.cards)] for a, b in game.positions.values())
        # It may notice a repeat before it prints it, and may or may not look at the suits.
        kept = list(map(_ranks, replay.unplayed))
        hands = [sorted(_ranks(hand)) for hand in replay.hands]
        repeats = now in earlier or any(
            all(each[s][: len(kept[s])] == kept[s] and sorted(each[s]) == hands[s] for s in SEATS)
            for each in earlier
        )
        if repeats and not self.pickups.is_mixed:
            self.notes["endless"] = (
                f"The cards go round in a loop in game {self.games:,}, which is no fault: "
                "with a fixed order of picking up, some games never end."
            )
            return True
        lengths = [len(game.positions), *(game.end or ())[1:2]]
        is_round = any(n >= LEAST_LIMIT - 1 and n % 100 in (99, 0, 1) for n in lengths)
        if is_round and (game.end or ())[:1] not in ((1,), (2,)):
            self.notes["unfinished"] = f"Game {self.games} stops with no winner, as if at a limit."
            return True
        return False

    def _watch(self, replay: Replay) -> None:
        battle, wars = replay.battle, replay.battle.table[1:]
        if wars or replay.winner is not None:
            is_short = any(min(map(len, w)) < full_war(self.rules, n) for n, w in enumerate(wars))
            seen = (wars, wars[1:], is_short or battle.ran_short, replay.winner == 0)
            self.met.update(name for name, is_met in zip(RARE, seen, strict=True) if is_met)
        if replay.step.after and battle.taker and not battle.ran_short:
            self.pickups.watch(replay, replay.step.after, battle.taker.seat)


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


def _other_trial(named: Trial) -> Trial | None:
    """By the nearest rules and counting that fit the whole log.

    There are hundreds, so each must first pass the battles at which earlier ones failed.
    """
    assert named.fault
    ways = sorted(COUNTINGS, key=lambda way: sum(map(str.__ne__, way, named.ways[0])))
    hurdles = [] if named.fault.step.is_deal else [named.fault.step]
    for rules in _other_rules(named):
        if any(replayed(step, rules, ways).difference() for step in hurdles):
            continue
        trial = Trial(named.log, rules, ways, named.dealt, named.last)
        if not trial.fault:
            # Enough changes can excuse almost any few battles.
            changes = _changes(trial, replace(named.rules, pickup=rules.pickup), named.ways[0])
            return trial if len(changes) <= 1 + trial.battles // BATTLES_FOR_A_CHANGE else None
        if trial.fault.step.is_deal:
            break  # All of these rules have the same deck.
        hurdles.append(trial.fault.step)
    return None


def _other_rules(named: Trial) -> list[Rules]:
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


def _endings(named: Trial) -> dict[str, list[Any]]:
    """Some goal or limit fits any game that stops early, so it must be round or end several."""
    games = [list(game.positions.values()) for game in named.log if game.end is not None]
    cards = len(all_cards(named.log[0].first))
    most = max((len(h.cards) for game in games for each in game[:-1] for h in each), default=cards)
    goals = [most + 5 - most % 5, *([most + 1, most + 2] if len(games) > 2 else [])]
    # Nobody means to play for all the cards but the last few.
    goals = [goal for goal in goals if max(cards / 2, LARGEST_TEST_DEAL) < goal <= cards - 5]
    lengths = [len(game) for game in games] or [0]
    limits = [max(lengths), max(lengths) - 1]  # The last position may be printed too.
    is_shared = lengths.count(max(lengths)) > 2
    limits = [n for n in limits if 0 < n <= 100_000 and (is_shared or n % 25 == 0)]
    return {
        "goal": list(dict.fromkeys([named.rules.goal, None, *goals])),
        "max_battles": list(dict.fromkeys([named.rules.max_battles, None, *limits])),
    }


def _with_its_pickup(trial: Trial, named: Trial) -> Trial:
    """A trial that fits, with the pickup that was named or else the one that the log shows."""
    pickups, ours = trial.pickups, named.rules
    is_checked = trial is named and pickup_is_fixed(ours)
    if is_checked or all(pickup_of(ours, seat) in pickups.of(seat) for seat in SEATS):
        trial.rules = replace(trial.rules, pickup=ours.pickup)
    elif pickups.name:
        trial.rules = replace(trial.rules, pickup=pickups.name)
    else:
        step = Step(1, min(named.log[0].positions), named.log[0].first)
        fact = "With no war, won cards always went under in the same order, not at random."
        named.fault = named.fault or Fault(step, "the order of picking up", [fact])
        return named
    return trial


def _changes(trial: Trial, rules: Rules, counting: Counting) -> list[str]:
    choices = ((chosen(trial.rules, option), chosen(rules, option)) for option in OPTIONS)
    ways = [f"{WAYS_IN_WORDS[way].capitalize()}." for way in trial.ways[0] if way not in counting]
    return [choice.meaning for choice, ours in choices if choice != ours] + ways


def _verdict(trial: Trial, named: Trial, rules: Rules, counting: Counting) -> tuple[str, list[str]]:
    if fault := trial.fault:
        answer = [fault.headline, *fault.facts]
        is_unseen = "vanished" in fault.facts[-1] and fault.step.battle == 1
        if (is_unseen or "no longer on top" in fault.facts[-1]) and not trial.pickups.has_piles:
            answer.append('If won cards wait on a side pile, print the stack, "+" and the pile.')
        return "wrong", answer
    checked = f"{counted(trial.battles, 'battle')} in {counted(trial.games, 'game')}"
    remarks = [*trial.notes.values(), str(trial.pickups), *_gaps(trial)]
    if changes := _changes(trial, rules, counting):
        answer = [f"The log is right only by other rules than you chose: {checked}.", *changes]
        if named.fault:
            answer += [f"It first differs from yours in {named.fault.place}.", *named.fault.facts]
        doubt = "If you did not mean to play that way, look there: other rules can hide a mistake."
        return "other-rules", [*answer, doubt, *remarks]
    if "unfinished" in trial.notes:
        return "unfinished", [f"The log is right as far as it was followed: {checked}.", *remarks]
    return "right", [f"The log is right: {checked}.", *remarks]


def _gaps(trial: Trial) -> Iterator[str]:
    """What a pass does not vouch for."""
    if unmet := [each for each in RARE if each not in trial.met]:
        yield f"The log never met {listed(unmet, 'or')}."
        if unmet != ["a draw"]:
            yield "Play more games, or small test deals."
        if "a draw" in unmet:
            yield "A draw is very rare. To meet one, check a game in which each player has one 5."
    printed = max(len(game.end or ()) for game in trial.log)
    if unsaid := ["winner", "battles", "wars", "double wars"][printed:]:
        yield f'Print the {listed(unsaid)} after "@war end" to have that checked too.'
