"""What a program printed: its result, its statistics, or its error."""

import re
from collections import Counter, deque
from collections.abc import Iterator
from decimal import Decimal

from cards.checker.counting import Result
from cards.engine.errors import quoted

# Colours and cursor movements, whose digits are no part of the result.
TERMINAL_CODE = re.compile(r"\x1b\[[0-?]*[ -/]*[@-~]")
LOG = re.compile(r"@war\b(?s:.*@war\b)?.*")  # With all that is printed between its lines.
# The last line of a log may be the result too, if it has all four numbers.
LOG_LINE_WITHOUT_RESULT = re.compile(r"@war\b(?! end( \d+){4}).*")
# Not a part of 0.25, nor of a card such as 10D. A dash after a word or number is no minus sign.
WHOLE_NUMBER = re.compile(r"(?:(?<![\w-])-)?(?<!\d)(?<!\d\.)\d{1,18}(?!\w|\.\d)", re.ASCII)
COMPILERS_ERROR = re.compile(r"[^\s/\\]{1,99}:\d+:(?:\d+:)? (?:fatal )?error: .*")
# The decimal sign and the thousands separator. One way must serve for all of a program's figures.
SPACES = "['\u2019\u00a0\u202f ]"
WAYS_TO_WRITE = (("[.]", ","), ("[.]", "_"), ("[.,]", "_"), ("[.,]", SPACES), (",", "[.]"))
FLOAT_ERROR = Decimal("2e-7")  # Of a 32-bit float, as a share of its value.

Figures = dict[str, Decimal]


def read_result(output: str) -> Result | None:
    text = LOG_LINE_WITHOUT_RESULT.sub("", TERMINAL_CODE.sub("", output))
    numbers = deque(WHOLE_NUMBER.finditer(text), maxlen=4)
    return Result(*(int(number[0]) for number in numbers)) if len(numbers) == 4 else None


def last_words(output: str) -> str:
    """A compiler's first error, or else the last line that is not indented, as in a stack trace."""
    text = TERMINAL_CODE.sub("", output)
    lines = COMPILERS_ERROR.findall(text)[:1] or re.findall(r"(?m)^(?!Picked up JAVA)\S.*", text)
    return f", saying {quoted(lines[-1].rstrip(), 160)}" if lines else ""


def not_printed(figures: Figures, output: str) -> Figures:
    """Those that are not among the numbers before and after the log.

    A program that tells of every battle or game prints most numbers on its way, by chance.
    """
    text = LOG.sub("", TERMINAL_CODE.sub("", output))
    return min((_missing(figures, Counter(_numbers(text, *way))) for way in WAYS_TO_WRITE), key=len)


def _numbers(text: str, point: str, separator: str) -> Iterator[str]:
    whole = rf"\d{{1,3}}(?:{separator}\d{{3}}){{1,5}}|\d{{1,18}}|(?<![.,])(?={point}\d)"
    rest = rf"(?:{point}(\d{{1,60}}))?(e[-+]?\d\d?\d?)?"
    found = re.findall(rf"(?ai)(?<![a-z\d])(?<!\d\.)({whole}){rest}(?!\.?\d)", text)
    for digits, decimals, exponent in found:
        yield f"{re.sub(separator, '', digits) or 0}.{decimals}{exponent}"


def _missing(figures: Figures, printed: Counter[str]) -> Figures:
    """One printed number stands for only one value, which several figures may have."""
    found = set()
    # Whole figures choose first, and each takes the number that has most digits, since a
    # rougher one may also do for an average.
    for value in sorted(set(figures.values()), key=lambda value: value % 1):
        fitting = [text for text in +printed if _stands_for(Decimal(text), value)]
        if fitting:
            printed[max(fitting, key=len)] -= 1
            found.add(value)
    return {name: value for name, value in figures.items() if value not in found}


def _stands_for(number: Decimal, value: Decimal) -> bool:
    """Exactly, or rounded or cut to a decimal or two digits: any stray 1 would pass for 1.15."""
    if abs(number - value) <= value * FLOAT_ERROR:
        return True
    step = Decimal(10) ** int(number.as_tuple().exponent)
    has_enough_digits = step < 1 or step * 10 <= value
    return bool(value % 1) and has_enough_digits and number - step / 2 <= value < number + step
