"""Students' programs, which share no code with the product: eight sound, and twenty with a fault.

Each is a game between a common start and end. Given a number, it logs that many games and prints
the seven statistics. Given two hands, it logs that game and prints its result.
"""

START = """
import random, sys
random.seed(1)
RANKS = "2 3 4 5 6 7 8 9 10 J Q K A".split()
game = battle = slipped_in = 0

def rank(card):
    return RANKS.index(card[:-1]) + 2

def log(*words):
    global battle
    battle += 1
    if battle > 5000 or len(str(words)) > 2000:
        sys.exit("This game will never end.")
    print("@war", *words)

def slip(has_effect=True):
    "A faulty program tells the test where it first goes wrong."
    global slipped_in
    if has_effect and not slipped_in:
        slipped_in = game
        print("slip", game, max(battle, 1), file=sys.stderr)
"""
END = """
if len(sys.argv) == 3:
    print(*play(sys.argv[1].split(), sys.argv[2].split()))
    sys.exit()
results = []
for game in range(1, int(sys.argv[1]) + 1):
    battle = 0
    deck = [name + suit for name in RANKS for suit in "HSCD"]
    random.shuffle(deck)
    results.append(play(deck[:26], deck[26:]))
    print("@war end", *results[-1])
    if 0 < slipped_in < game:
        break
_, battles, wars, doubles = zip(*results)
for name, counts in ("battles", battles), ("wars", wars), ("double wars", doubles):
    print(f"Average {name}: {sum(counts) / len(counts):.2f}")
print("Battles: at most", max(battles), "and at least", min(battles))
print("Wars: at most", max(wars), "and at least", min(wars))
"""

LISTS = """
def play(one, two):
    battles = wars = doubles = 0
    while one and two:
        log(*one, "|", *two)
        battles += 1
        a, b = one.pop(0), two.pop(0)
        pot, depth = [a, b], 0
        while rank(a) == rank(b):
            if not one or not two:
                return 1 if one else 2 if two else 0, battles, wars, doubles
            depth += 1
            wars += 1
            doubles += depth == 2
            for hand in one, two:
                for i in range(min(3, len(hand) - 1)):
                    pot.append(hand.pop(0))
            a, b = one.pop(0), two.pop(0)
            pot += [a, b]
        taker = one if rank(a) > rank(b) else two
        random.shuffle(pot)
        taker.extend(pot)
    return 1 if one else 2, battles, wars, doubles
"""
SIDE_PILE = """
class Player:
    def __init__(self, cards):
        self.stack, self.pile = [rank(card) for card in cards], []
    def __len__(self):
        return len(self.stack) + len(self.pile)
    def draw(self):
        if not self.stack:
            random.shuffle(self.pile)
            self.stack, self.pile = self.pile, []
        return self.stack.pop(0)
    def war(self):
        return [self.draw() for _ in range(min(4, len(self)))]

def play(*hands):
    ann, bob = map(Player, hands)
    depths = []
    while ann and bob:
        log(ann.stack, "+", ann.pile, "|", bob.stack, "+", bob.pile)
        left, right = [ann.draw()], [bob.draw()]
        depths.append(0)
        while left[-1] == right[-1] and ann and bob:
            depths[-1] += 1
            left, right = left + ann.war(), right + bob.war()
        if left[-1] != right[-1]:
            (ann if left[-1] > right[-1] else bob).pile += left + right
    return 1 if ann else 2 if bob else 0, len(depths), sum(depths), sum(d > 1 for d in depths)
"""
OBJECTS = """
from collections import deque
NAMES = "Two Three Four Five Six Seven Eight Nine Ten Jack Queen King Ace".split()
SUITS = {"H": "Hearts", "S": "Spades", "C": "Clubs", "D": "Diamonds"}

class Card:
    def __init__(self, code):
        self.value, self.suit = rank(code), SUITS[code[-1]]
    def __repr__(self):
        return f"{NAMES[self.value - 2]} of {self.suit}"

def fight(hands, count, pot):
    "The winner's cards go under first. Returns the number of wars."
    for hand, laid in zip(hands, pot):
        laid += [hand.popleft() for _ in range(min(count, len(hand)))]
    lead = pot[0][-1].value - pot[1][-1].value
    if lead:
        hands[lead < 0].extend(pot[lead < 0] + pot[lead > 0])
    return 1 + fight(hands, 4, pot) if not lead and all(hands) else 0

def play(*dealt):
    hands, depths = [deque(map(Card, hand)) for hand in dealt], []
    while all(hands):
        log(list(hands[0]), "|", list(hands[1]))
        depths.append(fight(hands, 1, ([], [])))
    winner = 1 if hands[0] else 2 if hands[1] else 0
    return winner, len(depths), sum(depths), sum(depth > 1 for depth in depths)
"""
SLICES = """
def play(x, y):
    x, y = (tuple(card.replace("10", "T").lower() for card in hand) for hand in (x, y))
    value = lambda cards: "23456789tjqka".index(cards[-1][0])
    battles = wars = doubles = 0
    while x and y:
        log(",".join(x), "|", ",".join(y))
        battles, laid = battles + 1, 1
        while value(x[:laid]) == value(y[:laid]):
            if min(len(x), len(y)) <= laid:
                return 1 if x[laid:] else 2 if y[laid:] else 0, battles, wars, doubles
            laid, wars, doubles = laid + 4, wars + 1, doubles + (laid == 5)
        won = tuple(sorted(x[:laid] + y[:laid], key=lambda card: -value([card])))
        if value(x[:laid]) > value(y[:laid]):
            x, y = x[laid:] + won, y[laid:]
        else:
            x, y = x[laid:], y[laid:] + won
        print(f"Round {battles}: {len(x)} cards against {len(y)}")
    return 1 if x else 2, battles, wars, doubles
"""
TOP_LAST = """
def play(one, two):
    one, two, depths = one[::-1], two[::-1], []
    while one and two:
        log(one, "|", two)
        mine, yours = [one.pop()], [two.pop()]
        depths.append(0)
        while rank(mine[-1]) == rank(yours[-1]) and one and two:
            depths[-1] += 1
            mine += [one.pop() for _ in one[:4]]
            yours += [two.pop() for _ in two[:4]]
        if lead := rank(mine[-1]) - rank(yours[-1]):
            (one if lead > 0 else two)[:0] = random.sample(mine + yours, len(mine + yours))
    return 1 if one else 2 if two else 0, len(depths), sum(depths), sum(d > 1 for d in depths)
"""


def edited(source, old, new):
    assert source.count(old) == 1, old
    return source.replace(old, new)


def program(game, *edit):
    source = START + game + END
    return edited(source, *edit) if edit else source


LOG = 'log(*one, "|", *two)'
SIGNS = 'log(f"{one} | {two}".translate(str.maketrans("HSCD", "♥♠♣♦", "\',")))'
SOUND = {
    "lists": program(LISTS),
    "side_pile": program(SIDE_PILE),
    "objects": program(OBJECTS),
    "slices": program(SLICES),
    "top_last": program(TOP_LAST),
    "signs": program(LISTS, LOG, SIGNS),
    "line_per_flip": program(LISTS, "depth += 1", f"depth += 1; {LOG}"),
    "from_zero": program(
        LISTS, LOG, 'log([rank(c)-2 for c in one], "|", [rank(c)-2 for c in two])'
    ),
}
FLAGS = {"top_last": ["--top-last"], "from_zero": ["--notation", "0-12"]}

POT, LAY, TAKER = "pot, depth = [a, b], 0", "pot.append(hand.pop(0))", "if rank(a) > rank(b)"
TIE, OUT = "while rank(a) == rank(b):", "return 1 if one else 2 if two else 0,"
# A sound game, a piece of it, and the slip that takes its place.
# fmt: off
FAULTY_PLAY = {
    "deck_of_48": program(
        LISTS, "play(deck[:26], deck[26:])",
        "slip() or play(*([c for c in deck if c[0] != 'A'][n::2] for n in (0, 1)))"),
    "deals_one_card_to_both": program(
        LISTS, "play(deck[:26], deck[26:])", "slip() or play(deck[:26], deck[25:51])"),
    "copies_a_card": program(LISTS, "pot += [a, b]", "pot += [a, a]; slip()"),
    "drops_face_down_cards": program(LISTS, LAY, "hand.pop(0); slip()"),
    "pops_by_index": program(LISTS, LAY, "pot.append(hand.pop(i % len(hand))); slip(i)"),
    "drops_first_war_of_two": program(
        LISTS, "depth += 1", "depth += 1; pot = pot[-2:]; slip(depth > 1)"),
    "keeps_the_pot_after_a_war": program(
        LISTS, POT, "old = pot[:10] if battles > 1 and depth else []; slip(old); "
        "pot, depth = old + [a, b], 0"),
    "won_cards_on_top": program(LISTS, "taker.extend(pot)", "taker[:0] = pot; slip()"),
    "shuffles_the_whole_hand": program(
        LISTS, "taker.extend(pot)", "taker.extend(pot); random.shuffle(taker); slip()"),
    "compares_text": program(
        LISTS, TAKER, "if slip((a > b) != (rank(a) > rank(b))) or a > b"),
    "second_tie_goes_to_player_2": program(
        LISTS, TIE, "while rank(a) == rank(b) and not (slip(depth) or depth):"),
    "first_cards_decide_the_war": program(
        LISTS, TAKER, "if slip(depth and rank(a) > rank(b)) or rank(pot[0]) > rank(pot[1])"),
    "forgets_side_pile_in_a_war": program(
        SIDE_PILE, "min(4, len(self))",
        "slip(0 < len(self.stack) < min(4, len(self))) or min(4, len(self.stack) or len(self))"),
    "never_empties_side_pile": program(
        SIDE_PILE, "self.stack, self.pile = self.pile, []", "self.stack = self.pile[:26]; slip()"),
}
# These show only on the line that ends the game.
FAULTY_END = {
    "stops_with_one_card_left": program(
        LISTS, "while one and two:",
        "while slip(1 in (len(one), len(two))) or len(one) > 1 < len(two):"),
    "wins_by_running_out_on_a_tie": program(LISTS, OUT, "slip(); return 2 if one else 1,"),
    "counts_a_war_for_each_player": program(LISTS, "wars += 1", "wars += 2; slip()"),
    "misses_double_wars": program(
        LISTS, "doubles += depth == 2", "doubles += depth > 2; slip(depth == 2)"),
    "never_resets_battles": program(
        LISTS, "battles = wars = doubles = 0",
        "battles, wars, doubles = results[-1][1] if results else 0, 0, 0; slip(battles)"),
}
CRASHES_WHEN_SHORT = program(LISTS, "min(3, len(hand) - 1)", "slip(len(hand) < 4) or 3")
# fmt: on
