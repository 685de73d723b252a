from django.urls import include, path

from cards.site.jobs.middleware import cheap

from . import views
from .session_visits import DeviceVisit, SoloVisit
from .tactics_visits import PracticeVisit, TacticsVisit, TodayVisit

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

ANY_TACTICS = [
    path("play/", views.move),  # The general thinks before it answers, so this is not cheap.
    path("finish/", views.finish),
    path("give-up/", views.give_up),
    path("ending/", views.last_ending),
]

# /tactics/ itself is in home/urls.py, since with no game it offers the choice of opponent.
TACTICS = [*ANY_TACTICS, path("hint/", views.hint), path("again/", views.again)]
TODAY = [*ANY_TACTICS, path("", cheap(views.todays_page), name="today")]
PRACTICE = [*ANY_TACTICS, path("", cheap(views.page)), path("hint/", views.hint)]

urlpatterns = [
    path("play/", include(SOLO), {"visit": SoloVisit}),
    path("together/table/", include(WAR), {"visit": DeviceVisit}),
    path("tactics/", include(TACTICS), {"visit": TacticsVisit}),
    path("tactics/today/", include(TODAY), {"visit": TodayVisit}),
    path("tactics/practice/", include(PRACTICE), {"visit": PracticeVisit}),
]
