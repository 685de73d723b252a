from django.urls import include, path

urlpatterns = [path("", include("cards.urls"))]

handler400 = "cards.site.errors.bad_request"
handler403 = "cards.site.errors.forbidden"
handler404 = "cards.site.errors.not_found"
handler500 = "cards.site.errors.server_error"
