"""Fight logs. A fight that is not the visitor's to read looks just like one that never was."""

from urllib.parse import urlencode

from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_safe

from lamush.conf.names import renamed
from lamush.web import chart, chronicle, downloads, shell, visitor

_FIGHTS_A_PAGE = 30
_FORMS = {"txt": ("text/plain", downloads.text), "md": ("text/markdown", downloads.markdown)}


@require_safe
def index(request: HttpRequest) -> HttpResponse:
    guest = visitor.of(request)
    everyones = guest.staff and "all" in request.GET
    pages = Paginator(guest.fights(everyones=everyones), _FIGHTS_A_PAGE)
    return shell.render(
        request,
        "fights.html",
        here="fights",
        fights=pages.get_page(request.GET.get("page")),
        staff=guest.staff,
        everyones=everyones,
        spar=renamed("+combat/spar"),
    )


@require_safe
def page(request: HttpRequest, number: str) -> HttpResponse:
    guest = visitor.of(request)
    story = _read(request, guest, number)
    if not story:
        return shell.missing(request, "fight")
    seated = guest.seated(story.fight)
    reader = guest.reader(story.fight, request.GET.get("as", ""))
    return shell.render(
        request,
        "fight.html",
        here="fights",
        story=story,
        charts=chart.charts(story),
        staff=guest.staff,
        reader=reader.id,
        name=seated.get(reader.id),
        others=[(who, name) for who, name in seated.items() if who != reader.id],
        public="public" in request.GET,
        query=urlencode({key: request.GET[key] for key in ("as", "public") if key in request.GET}),
    )


@require_safe
def download(request: HttpRequest, number: str, form: str) -> HttpResponse:
    story = _read(request, visitor.of(request), number)
    if not story:
        return shell.missing(request, "fight")
    kind, write = _FORMS[form]
    response = HttpResponse(write(story), content_type=f"{kind}; charset=utf-8")
    response["Content-Disposition"] = f'attachment; filename="fight-{story.fight.id}.{form}"'
    return shell.guarded(response)


def _read(request: HttpRequest, guest: visitor.Visitor, number: str) -> chronicle.Chronicle | None:
    fight = guest.fights(everyones=True).filter(id=int(number)).first()
    if not fight:
        return None
    reader = guest.reader(fight, request.GET.get("as", ""))
    return chronicle.of(fight, reader, secrets="public" not in request.GET)
