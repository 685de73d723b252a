"""The picture that a chat shows for a link: a title, a sentence, and the lengths of the games."""

import io
import textwrap
from collections.abc import Sequence

from PIL import Image, ImageDraw, ImageFont

from cards.simulation.statistics import Distribution

from .bars import main_bars

SIZE = (1200, 630)
MARGIN, BARS_TOP, BARS_BOTTOM = 70, 290, 540
FELT, PAPER, GOLD, SKY = "#11543f", "#fffaf0", "#f2b632", "#a9cdf0"
TITLE_SIZE, SENTENCE_SIZE, LABEL_SIZE = 46, 38, 28
LINE_LENGTH, SENTENCE_LENGTH = 56, 140  # Characters that fit at full size.


def preview_png(title: str, sentence: str, runs: Sequence[Distribution]) -> bytes:
    """Of two runs, the first is drawn solid and the second in outline."""
    picture = Image.new("RGB", SIZE, FELT)
    draw = ImageDraw.Draw(picture)
    length = draw.textlength(title, ImageFont.load_default(TITLE_SIZE))
    fitting = TITLE_SIZE * min(1, (SIZE[0] - 2 * MARGIN) / length)
    draw.text((MARGIN, 45), title, GOLD, ImageFont.load_default(fitting))
    shrink = min(1, (SENTENCE_LENGTH / len(sentence)) ** 0.5)
    lines = textwrap.fill(sentence, round(LINE_LENGTH / shrink))
    font = ImageFont.load_default(SENTENCE_SIZE * shrink)
    draw.multiline_text((MARGIN, 120), lines, PAPER, font, spacing=12 * shrink)
    if runs:
        _draw_histograms(draw, runs)
    file = io.BytesIO()
    picture.save(file, "PNG")
    return file.getvalue()


def _draw_histograms(draw: ImageDraw.ImageDraw, runs: Sequence[Distribution]) -> None:
    series, font = main_bars(runs), ImageFont.load_default(LABEL_SIZE)
    shares = [
        [bar.count / run.games for bar in bars] for run, bars in zip(runs, series, strict=True)
    ]
    tallest, width = max(map(max, shares)), (SIZE[0] - 2 * MARGIN) / len(series[0])
    for (fill, outline), heights in zip(((GOLD, None), (None, SKY)), shares, strict=False):
        for place, share in enumerate(heights):
            left = MARGIN + place * width
            top = BARS_BOTTOM - (BARS_BOTTOM - BARS_TOP) * share / tallest
            draw.rectangle((left, top, left + 0.88 * width, BARS_BOTTOM), fill, outline, width=3)
    for place in range(0, round(0.9 * len(series[0])), 5):
        label = f"{series[0][place].low:,}" if place else "0 battles"
        draw.text((MARGIN + place * width, BARS_BOTTOM + 14), label, PAPER, font)
