from django.urls import path

from cards.site.jobs.middleware import cheap

from . import views

urlpatterns = [
    path("", cheap(views.home), name="home"),
    path("play/start/", views.start, name="start"),
    path("unusual/", cheap(views.unusual), name="unusual"),
    path("together/", views.together, name="together"),
    path("rules/", views.rules, name="rules"),
    path("robots.txt", views.robots),
    path("healthz", cheap(views.health)),
]
