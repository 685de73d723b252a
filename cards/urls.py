from django.urls import include, path, register_converter
from django.urls.converters import StringConverter

from cards.models import ID_LENGTH, ID_LETTERS
from cards.table.state import Table
from cards.views import (
    check,
    compare,
    downloads,
    home,
    pages,
    play,
    replay,
    results,
    room,
    samples,
    simulate,
    tactics,
)


class RunId(StringConverter):
    regex = f"[{ID_LETTERS}{ID_LETTERS.upper()}]{{{ID_LENGTH}}}"  # A phone may type capitals.

    def to_python(self, value: str) -> str:
        return value.lower()


register_converter(RunId, "run")

TABLE = [
    path("", play.page),
    path("ending/", play.page, {"ended": True}),
    path("flip/", play.flip),
    path("next-war/", play.jump, {"ahead": Table.next_war}),
    path("finish/", play.jump, {"ahead": Table.finish}),
    path("again/", play.again, {"swapped": False}),
    path("rematch/", play.again, {"swapped": True}),
]

ROOM = [
    path("", room.page, name="room"),
    path("news/", room.news),
    path("join/", room.join),
    path("add-computer/", room.add_computer),
    path("remove/", room.remove),
    path("start/", room.start),
    path("finish/", room.finish),
    path("flip/", room.move),
    path("play/", room.move),
    path("stand-in/", room.stand_in),
    path("come-back/", room.come_back),
]

urlpatterns = [
    path("", home.home, name="home"),
    path("play/", include(TABLE), {"mode": play.SOLO}),
    path("play/start/", home.start, name="start"),
    path("play/chance/", play.chance, name="chance"),
    path("together/", home.together, name="together"),
    path("together/table/", include(TABLE), {"mode": play.DEVICE}),
    path("room/", room.by_code, name="by-code"),
    path("room/<slug:code>/", include(ROOM)),
    path("tactics/", tactics.page, name="tactics"),
    path("tactics/ending/", tactics.page, {"ended": True}, name="tactics-ending"),
    path("tactics/choose/", tactics.choose, name="tactics-choose"),
    path("tactics/play/", tactics.play),
    path("tactics/hint/", tactics.hint),
    path("tactics/review/", tactics.review, name="tactics-review"),
    path("tactics/replay/", tactics.replay, name="tactics-replay"),
    path("watch/", replay.watch, name="watch"),
    path("replay/", replay.replay, name="replay"),
    path("replay/step/", replay.step, name="step"),
    path("replay/story/", replay.story, name="story"),
    path("replay/trace.txt", replay.trace_file, {"kind": "txt"}, name="trace-txt"),
    path("replay/trace.csv", replay.trace_file, {"kind": "csv"}, name="trace-csv"),
    path("simulate/", simulate.simulate, name="simulate"),
    path("results/<run:run_id>/", results.results, name="results"),
    path("results/<run:run_id>/progress/", results.progress, name="progress"),
    path("results/<run:run_id>/samples/", samples.samples, name="samples"),
    path("results/<run:run_id>/stop/", simulate.stop, name="stop"),
    path("results/<run:run_id>.json", downloads.summary_json, name="json"),
    path("results/<run:run_id>.csv", downloads.summary_csv, name="csv"),
    path("results/<run:run_id>/histograms.csv", downloads.histograms_csv, name="histograms"),
    path("results/<run:run_id>/games.csv", downloads.games_csv, name="games"),
    path("results/<run:run_id>/<slug:name>.svg", downloads.chart_svg),
    path("results/<run:run_id>/preview.png", downloads.preview),
    path("compare/<run:run_id>/", compare.choose, name="compare"),
    path("compare/<run:run_id>/<run:other_id>/", compare.compare, name="comparison"),
    path("compare/<run:run_id>/<run:other_id>/<slug:name>.svg", downloads.comparison_svg),
    path("compare/<run:run_id>/<run:other_id>/preview.png", downloads.preview),
    path("check/", check.averages, name="check"),
    path("check/deal/", check.one_deal, name="check-deal"),
    path("check/cases/", check.cases, name="cases"),
    path("check/cases.txt", check.cases_file, {"kind": "txt"}, name="cases-txt"),
    path("check/cases.json", check.cases_file, {"kind": "json"}, name="cases-json"),
    path("rules/", pages.rules, name="rules"),
    path("robots.txt", pages.robots),
    path("healthz", pages.health),
]
