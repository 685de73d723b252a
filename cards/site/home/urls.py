from django.urls import path

from cards.site.jobs.middleware import cheap

from . import views

urlpatterns = [
    path("", cheap(views.home), name="home"),
    path("play/start/", cheap(views.start), name="start"),
    path("unusual/", cheap(views.unusual), name="unusual"),
    path("together/", cheap(views.together), name="together"),
    path("rules/", cheap(views.rules), name="rules"),
    path("robots.txt", cheap(views.robots)),
    path("healthz", cheap(views.health)),
]
