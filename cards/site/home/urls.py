from django.urls import path

from cards.site.jobs.middleware import cheap

from . import known_deals, pages, tactics, views

urlpatterns = [
    path("", cheap(views.home), name="home"),
    path("play/start/", views.start, name="start"),
    path("together/", views.together, name="together"),
    path("tactics/", cheap(tactics.front_door), name="tactics"),
    path("tactics/choose/", tactics.choose, name="tactics-choose"),
    path("tactics/today/begin/", known_deals.begin_today, name="begin-today"),
    path("tactics/challenge/", known_deals.challenge, name="tactics-challenge"),
    path("tactics/retry/", known_deals.retry, name="tactics-retry"),
    path("rules/", pages.rules, name="rules"),
    path("robots.txt", pages.robots),
    path("healthz", cheap(pages.health)),
]
