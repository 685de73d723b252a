"""The picture that a chat shows for a link to results."""

import io
import textwrap

from PIL import Image, ImageDraw, ImageFont

from cards.simulation import wording
from cards.simulation.results import Results
from cards.simulation.statistics import Distribution

from .results import main_bars

SIZE = (1200, 630)
MARGIN, BARS_TOP, BARS_BOTTOM = 70, 270, 540
FELT, PAPER, GOLD = "#11543f", "#fffaf0", "#f2b632"


def preview_png(title: str, results: Results) -> bytes:
    picture = Image.new("RGB", SIZE, FELT)
    draw = ImageDraw.Draw(picture)
    draw.text((MARGIN, 50), title, GOLD, ImageFont.load_default(46), stroke_width=1)
    headline = textwrap.fill(wording.headline(results), 54)
    draw.multiline_text((MARGIN, 130), headline, PAPER, ImageFont.load_default(40), spacing=12)
    if results.battles:
        _draw_histogram(draw, results.battles)
    file = io.BytesIO()
    picture.save(file, "PNG")
    return file.getvalue()


def _draw_histogram(draw: ImageDraw.ImageDraw, battles: Distribution) -> None:
    bars, font = main_bars(battles), ImageFont.load_default(28)
    tallest = max(bar.count for bar in bars)
    width = (SIZE[0] - 2 * MARGIN) / len(bars)
    for place, bar in enumerate(bars):
        left = MARGIN + place * width
        top = BARS_BOTTOM - (BARS_BOTTOM - BARS_TOP) * bar.count / tallest
        draw.rectangle((left, top, left + 0.88 * width, BARS_BOTTOM), GOLD)
        if place % 5 == 0 and place < 0.9 * len(bars):
            label = f"{bar.low:,}" if place else "0 battles"
            draw.text((left, BARS_BOTTOM + 14), label, PAPER, font)
