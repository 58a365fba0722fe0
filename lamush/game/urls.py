"""The bundled game's website."""

from django.contrib import admin
from django.urls import include, path

urlpatterns = [
    path("admin/", admin.site.urls),
    path("", include("lamush.web.urls")),
]

# Evennia's own error pages link to its site, and fail without it.
handler404 = "lamush.web.shell.missing"
handler500 = "lamush.web.shell.broken"
