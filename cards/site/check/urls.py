from django.urls import path

from . import cases, logs, views

urlpatterns = [
    path("check/", views.averages, name="check"),
    path("check/log/", logs.page, name="check-log"),
    path("check/deal/", views.one_deal, name="check-deal"),
    path("check/deals/", cases.page),
    path("check/cases/", cases.page, name="cases"),
    path("check/cases.txt", cases.file, {"kind": "txt"}, name="cases-txt"),
    path("check/cases.json", cases.file, {"kind": "json"}, name="cases-json"),
]
