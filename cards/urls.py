from django.urls import include, path

urlpatterns = [
    path("", include("cards.site.play.urls")),
    path("", include("cards.site.home.urls")),
    path("", include("cards.site.replay.urls")),
    path("", include("cards.site.runs.urls")),
    # The additions.
    path("", include("cards.site.rooms.urls")),
    path("tactics/", include("cards.site.tactics.urls")),
    path("", include("cards.site.check.urls")),
]
