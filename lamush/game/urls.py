"""The bundled game's website."""

from django.conf import settings
from django.contrib import admin
from django.http import HttpRequest, HttpResponse
from django.http.request import split_domain_port
from django.urls import path


def how_to_connect(request: HttpRequest) -> HttpResponse:
    host, _ = split_domain_port(request.get_host())
    return HttpResponse(
        f"{settings.SERVERNAME}: point a MUD client at {host}, port {settings.TELNET_PORTS[0]}.\n",
        content_type="text/plain; charset=utf-8",
    )


urlpatterns = [
    path("admin/", admin.site.urls),
    path("", how_to_connect),
]
