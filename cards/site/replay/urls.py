from django.urls import path

from cards.site.jobs.middleware import cheap_if_empty

from . import views

urlpatterns = [
    path("watch/", cheap_if_empty(views.watch), name="watch"),
    path("replay/", views.replay, name="replay"),
    path("replay/step/", views.step, name="step"),
    path("replay/story/", views.story, name="story"),
    path("replay/trace.txt", views.trace_file, {"kind": "txt"}, name="trace-txt"),
    path("replay/trace.csv", views.trace_file, {"kind": "csv"}, name="trace-csv"),
]
