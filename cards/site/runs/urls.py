from django.urls import path, register_converter
from django.urls.converters import StringConverter

from cards.models import ID_LENGTH, ID_LETTERS
from cards.site.jobs.middleware import cheap, cheap_if_empty

from .views import downloads, ranking, results, simulate


class RunId(StringConverter):
    regex = f"[{ID_LETTERS}{ID_LETTERS.upper()}]{{{ID_LENGTH}}}"  # A phone may type capitals.

    def to_python(self, value: str) -> str:
        return value.lower()


register_converter(RunId, "run")

urlpatterns = [
    path("simulate/", cheap_if_empty(simulate.simulate), name="simulate"),
    path("results/<run:run_id>/", results.results, name="results"),
    path("results/<run:run_id>/progress/", results.progress, name="progress"),
    path("results/<run:run_id>/samples/", results.samples, name="samples"),
    path("results/<run:run_id>/stop/", simulate.stop, name="stop"),
    path("results/<run:run_id>.json", downloads.summary_json, name="json"),
    path("results/<run:run_id>.csv", downloads.summary_csv, name="csv"),
    path("results/<run:run_id>/histograms.csv", downloads.histograms_csv, name="histograms"),
    path("results/<run:run_id>/games.csv", downloads.games_csv, name="games"),
    path("results/<run:run_id>/<slug:name>.svg", downloads.chart_svg),
    path("results/<run:run_id>/preview.png", downloads.preview),
    path("compare/<run:run_id>/", simulate.second_run, name="compare"),
    path("compare/<run:run_id>/all/", ranking.page, name="ranking"),
    path("compare/<run:run_id>/all/preview.png", ranking.preview),
    path("compare/<run:run_id>/<run:other_id>/", results.compare, name="comparison"),
    path("compare/<run:run_id>/<run:other_id>/preview.png", downloads.preview),
    path("facts/", cheap(simulate.facts), name="facts"),
]
