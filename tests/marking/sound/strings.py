"""Each hand is a string that is sliced and never changed. The loser's cards go first."""

import sys

LETTERS = str.maketrans("234567891JQKA", "abcdefghijklm", "0HSCD ")


def play(x, y):
    score = {"battles": 0, "wars": 0, "doubles": 0}
    while x and y and score["battles"] < 3000:
        score["battles"] += 1
        laid = 1
        while x[:laid][-1] == y[:laid][-1]:
            if min(len(x), len(y)) <= laid:
                return {"winner": 1 if x[laid:] else 2 if y[laid:] else 0, **score}
            laid += 4
            score["wars"] += 1
            score["doubles"] += laid == 9
        if x[:laid][-1] > y[:laid][-1]:
            x, y = x[laid:] + y[:laid] + x[:laid], y[laid:]
        else:
            x, y = x[laid:], y[laid:] + x[:laid] + y[:laid]
    return {"winner": 1 if x else 2, **score}


print(play(*(hand.translate(LETTERS) for hand in sys.argv[1:])))
