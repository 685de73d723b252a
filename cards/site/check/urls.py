from django.urls import path

from . import views

urlpatterns = [
    path("check/", views.averages, name="check"),
    path("check/deal/", views.one_deal, name="check-deal"),
    path("check/cases/", views.cases, name="cases"),
    path("check/cases.txt", views.cases_file, {"kind": "txt"}, name="cases-txt"),
    path("check/cases.json", views.cases_file, {"kind": "json"}, name="cases-json"),
]
