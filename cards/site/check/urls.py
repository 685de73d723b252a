from django.urls import path

from cards.site.jobs.middleware import cheap_if_empty

from . import cases, logs, views

urlpatterns = [
    path("check/", cheap_if_empty(views.averages), name="check"),
    path("check/log/", cheap_if_empty(logs.page), name="check-log"),
    path("check/deal/", cheap_if_empty(views.one_deal), name="check-deal"),
    path("check/deals/", cases.page),
    path("check/cases/", cases.page, name="cases"),
    path("check/cases.txt", cases.file, {"kind": "txt"}, name="cases-txt"),
    path("check/cases.json", cases.file, {"kind": "json"}, name="cases-json"),
]
