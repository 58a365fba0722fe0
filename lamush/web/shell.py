"""What every page shares: its templates, its files and its content security policy.

The templates have an engine of their own and the files a view of their own, so that mounting the
pages takes no setting and no `collectstatic`.
"""

import hashlib
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any

from django.conf import settings
from django.http import Http404, HttpRequest, HttpResponse
from django.template import Engine, RequestContext
from django.urls import Resolver404, resolve
from django.views.decorators.http import require_safe

from lamush.web.leaving import View

_HERE = Path(__file__).parent
_ENGINE = Engine(dirs=[_HERE / "templates"], builtins=["lamush.web.filters"])
_TYPES = {".css": "text/css", ".js": "text/javascript", ".svg": "image/svg+xml"}
_POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; "
    "form-action 'self'; base-uri 'none'; frame-ancestors 'none'; connect-src 'self'"
)


def render(
    request: HttpRequest, template: str, *, status: int = 200, socket: str = "", **values: Any
) -> HttpResponse:
    """A page that may load nothing but our own files, and connect to nothing but `socket`."""
    values |= {"game": settings.SERVERNAME, "version": _version(), "user": request.user}
    context = RequestContext(request, values, use_l10n=False)
    response = HttpResponse(_ENGINE.get_template(template).render(context), status=status)
    response["Content-Security-Policy"] = f"{_POLICY} {socket}".strip()
    return guarded(response)


def guarded(response: HttpResponse, caching: str = "no-store") -> HttpResponse:
    response["Cache-Control"] = f"private, {caching}"
    response["X-Content-Type-Options"] = "nosniff"
    response["Referrer-Policy"] = "same-origin"
    return response


def missing(request: HttpRequest, what: str = "", exception: object = None) -> HttpResponse:
    """Also fit to be a site's `handler404`, which Django calls with an `exception`."""
    return render(request, "missing.html", status=404, what=what)


def broken(request: HttpRequest) -> HttpResponse:
    """A site's `handler500`. It uses no template, since that may be what failed."""
    apology = "Something went wrong. Staff will find it in the server's log.\n"
    return HttpResponse(apology, status=500, content_type="text/plain")


@require_safe
def asset(request: HttpRequest, version: str, name: str) -> HttpResponse:
    """A file's address holds a digest of them all, so a browser may keep it for good."""
    if name not in _assets():
        raise Http404
    kind = f"{_TYPES[Path(name).suffix]}; charset=utf-8"
    caching = "max-age=31536000, immutable" if version == _version() else "no-store"
    return guarded(HttpResponse(_assets()[name], content_type=kind), caching)


def assets_first(view: View) -> View:
    """Middleware that serves our files at once. Evennia's own reads the database for each."""

    def served(request: HttpRequest) -> HttpResponse:
        with suppress(Resolver404):
            found = resolve(request.path_info)
            if found.view_name == "lamush:asset" and found.kwargs["name"] in _assets():
                return asset(request, **found.kwargs)
        return view(request)

    return served


@cache
def _assets() -> dict[str, bytes]:
    found = sorted((_HERE / "static").iterdir())
    return {file.name: file.read_bytes() for file in found if file.suffix in _TYPES}


@cache
def _version() -> str:
    return hashlib.sha256(b"".join(_assets().values())).hexdigest()[:12]
