from django.http import HttpRequest, HttpResponse
from django.shortcuts import render


def dead_link(request: HttpRequest) -> HttpResponse:
    """The same page for a replaced link and for one that never existed."""
    return render(request, "players/dead_link.html", status=404)
