from django.urls import include, path

from cards.site.jobs.middleware import cheap, cheap_if_empty
from cards.site.play.views import again, last_ending, page

from . import replay, views

ANY_TABLE = [
    path("play/", views.play_card),  # The general thinks before it answers, so this is not cheap.
    path("finish/", views.finish),
    path("give-up/", views.give_up),
    path("ending/", last_ending),
]
# Today's deal has no hints, since whoever followed them would simply get the general's score.
ONLY_NEW_DEAL = [path("hint/", views.hint), path("again/", again)]
ONLY_PRACTICE = [path("hint/", views.hint), path("", cheap(page))]

urlpatterns = [
    path("", cheap(views.front_door), name="tactics"),
    path("choose/", cheap_if_empty(views.choose), name="tactics-choose"),
    path("today/", cheap(views.todays_page), name="today"),
    path("today/begin/", views.begin_today, name="begin-today"),
    path("challenge/", views.challenge, name="tactics-challenge"),
    path("retry/", views.retry, name="tactics-retry"),
    path("review/", replay.review_page, name="tactics-review"),
    path("replay/", replay.replay, name="tactics-replay"),
    path("", include(ANY_TABLE + ONLY_NEW_DEAL), {"slot": views.NEW_DEAL}),
    path("today/", include(ANY_TABLE), {"slot": views.TODAY}),
    path("practice/", include(ANY_TABLE + ONLY_PRACTICE), {"slot": views.PRACTICE}),
]
