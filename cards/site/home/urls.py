from django.urls import path

from cards.site.jobs.middleware import cheap

from . import pages, tactics, views

urlpatterns = [
    path("", cheap(views.home), name="home"),
    path("play/start/", views.start, name="start"),
    path("together/", views.together, name="together"),
    path("tactics/", cheap(tactics.front_door), name="tactics"),
    path("tactics/choose/", tactics.choose, name="tactics-choose"),
    path("rules/", pages.rules, name="rules"),
    path("robots.txt", pages.robots),
    path("healthz", cheap(pages.health)),
]
