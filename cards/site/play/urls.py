from django.urls import include, path

from cards.site.jobs.middleware import cheap

from . import views

ANY_TABLE = [
    path("", cheap(views.page)),
    path("flip/", cheap(views.flip)),
    path("finish/", views.finish),
    path("ending/", views.last_ending),
    path("again/", views.again),
]
ONLY_SOLO = [
    path("next-war/", views.next_war),
    path("rematch/", views.swap_hands),
    path("chance/", views.chance, name="chance"),
]

urlpatterns = [
    path("play/", include(ANY_TABLE + ONLY_SOLO), {"slot": views.SOLO}),
    path("together/table/", include(ANY_TABLE), {"slot": views.DEVICE}),
]
