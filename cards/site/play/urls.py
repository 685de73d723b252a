from django.urls import include, path

from cards.site.jobs.middleware import cheap

from . import views
from .session_visits import DeviceVisit, SoloVisit, TacticsVisit

WAR = [
    path("", cheap(views.page)),
    path("flip/", cheap(views.move)),
    path("finish/", views.finish),
    path("ending/", views.last_ending),
    path("again/", views.again),
]

SOLO = [
    *WAR,
    path("next-war/", views.next_war),
    path("rematch/", views.swap_hands),
    path("chance/", views.chance, name="chance"),
]

# /tactics/ itself is in home/urls.py, since with no game it offers the choice of opponent.
TACTICS = [
    path("play/", views.move),  # The general thinks before it answers, so this is not cheap.
    path("hint/", views.hint),
    path("ending/", views.last_ending, name="tactics-ending"),
    path("again/", views.again),
]

urlpatterns = [
    path("play/", include(SOLO), {"visit": SoloVisit}),
    path("together/table/", include(WAR), {"visit": DeviceVisit}),
    path("tactics/", include(TACTICS), {"visit": TacticsVisit}),
]
