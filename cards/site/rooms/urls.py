from django.urls import include, path

from cards.site.jobs.middleware import cheap
from cards.site.play import views as table

from . import views
from .visit import RoomVisit

ROOM = [
    path("", cheap(views.page), name="room"),
    path("news/", cheap(views.news)),
    path("join/", cheap(views.join)),
    path("add-computer/", cheap(views.add_computer)),
    path("remove/", cheap(views.remove)),
    path("let-back-in/", cheap(views.let_back_in)),
    path("hand-over/", cheap(views.hand_over)),
    path("start/", views.start),
    path("flip/", cheap(table.move)),
    path("play/", cheap(table.move)),
    path("stand-in/", cheap(views.stand_in)),
    path("come-back/", cheap(views.come_back)),
    path("finish/", table.finish),
    path("give-up/", table.give_up),
    path("again/", table.again),
]

urlpatterns = [
    path("room/", cheap(views.by_code), name="by-code"),
    path("room/<slug:code>/", include(ROOM), {"visit": RoomVisit}),
]
