from django.urls import path

from . import cases, deals, views

urlpatterns = [
    path("check/", views.averages, name="check"),
    path("check/deal/", views.one_deal, name="check-deal"),
    path("check/deals/", deals.page, name="check-deals"),
    path("check/cases/", cases.page, name="cases"),
    path("check/cases.txt", cases.file, {"kind": "txt"}, name="cases-txt"),
    path("check/cases.json", cases.file, {"kind": "json"}, name="cases-json"),
]
