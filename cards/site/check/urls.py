from django.urls import path

from cards.site.jobs.middleware import cheap_if_empty

from . import views

urlpatterns = [
    path("check/", cheap_if_empty(views.averages), name="check"),
    path("check/log/", cheap_if_empty(views.log), name="check-log"),
    path("check/deal/", cheap_if_empty(views.one_deal), name="check-deal"),
    path("check/deals/", views.cases),
    path("check/cases/", views.cases, name="cases"),
    path("check/cases.txt", views.cases_file, {"kind": "txt"}, name="cases-txt"),
    path("check/cases.json", views.cases_file, {"kind": "json"}, name="cases-json"),
]
