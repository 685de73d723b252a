from django.urls import include, path

from cards.site.jobs.middleware import cheap

from . import views

ROOM = [
    path("", cheap(views.page), name="room"),
    path("news/", cheap(views.news)),
    path("join/", cheap(views.join)),
    path("add-computer/", cheap(views.add_computer)),
    path("remove/", cheap(views.remove)),
    path("let-back-in/", cheap(views.let_back_in)),
    path("hand-over/", cheap(views.hand_over)),
    path("start/", views.start),
    path("flip/", cheap(views.move)),
    path("play/", cheap(views.move)),
    path("stand-in/", cheap(views.stand_in)),
    path("finish/", views.finish),
    path("give-up/", views.give_up),
    path("again/", views.again),
]

urlpatterns = [
    path("together/invite/", cheap(views.invite_to_war), name="invite"),
    path("tactics/choose/invite/", cheap(views.invite_to_tactics), name="tactics-invite"),
    path("room/", cheap(views.by_code), name="by-code"),
    path("room/<slug:code>/", include(ROOM)),
]
