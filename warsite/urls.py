from django.urls import include, path

urlpatterns = [path("", include("cards.urls"))]

handler400 = "cards.web.errors.bad_request"
handler403 = "cards.web.errors.forbidden"
handler404 = "cards.web.errors.not_found"
handler500 = "cards.web.errors.server_error"
