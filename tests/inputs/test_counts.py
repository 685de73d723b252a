from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from cards.engine import WarError
from cards.inputs.counts import read_count
from tests.strategies import examples

LIMIT = 10**9


@pytest.mark.parametrize(
    "text",
    [
        *("1000000", " 1000000\n", "+1000000", "1000000.0", "１００００００"),
        *("1,000,000", "1 000 000", "1.000.000", "1_000_000", "1'000'000", "10,00,000"),
        *("1\u00a0000\u00a0000", "1\u2009000\u2009000", "1\u202f000\u202f000"),
        *("1e6", "1E+06", "1.000E+06", "1M", "1 m", "1000k", "0.001b"),
    ],
)
def test_a_million_is_read_however_it_is_written(text):
    assert read_count(text, LIMIT) == 1_000_000


@pytest.mark.parametrize(
    ("text", "count"),
    [("1", 1), ("1,000", 1000), ("10k", 10_000), ("2.5M", 2_500_000), ("2,5M", 2_500_000),
     ("1.1k", 1100), ("1B", LIMIT)],
)  # fmt: skip
def test_counts_are_exact(text, count):
    assert read_count(text, LIMIT) == count


@pytest.mark.parametrize(
    ("texts", "reason"),
    [
        (["1.000", "25.500", "1,500k", "1.500M"], "ambiguous"),
        (["0", "-5", "−5", "0e9", "0k"], "at least 1"),
        (["1.5", "0.5", "1e-3", "1.2345k", "1e-999999999"], "whole number"),
        (["1000000001", "2B", "1e999999999", "9" * 100_000], "at most 1,000,000,000"),
        (["ten", "nan", "inf", "1/2", "1,00", "1,000.000", "10 20", "10⁶", "k"], "not a number"),
        (["", "  "], "Give a number"),
    ],
)
def test_a_refusal_gives_its_reason(texts, reason):
    for text in texts:
        with pytest.raises(WarError, match=reason):
            read_count(text, LIMIT)


@examples(100)
@given(st.integers(1, LIMIT), st.sampled_from(["", ",", " ", "_"]))
def test_any_count_is_read_back(count, mark):
    assert read_count(f"{count:,}".replace(",", mark), LIMIT) == count


@examples(300)
@given(st.text() | st.text("0123456789٣²,._ -+ekM\n", max_size=30))
def test_any_text_gives_a_count_in_range_or_a_message(text):
    with suppress(WarError):
        assert 1 <= read_count(text, LIMIT) <= LIMIT


@pytest.mark.parametrize(
    ("text", "games"),
    [
        ("20 million", 2 * 10**7),
        ("a Billion", 10**9),
        ("1.5 thousand", 1500),
        ("1,000 games", 1000),
    ],
)
def test_a_number_of_games_may_be_said_in_words(text, games):
    assert read_count(text, 10**12) == games
