"""What a phone needs to put the app on its home screen, and to reopen a game offline."""

from django.conf import settings
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.templatetags.static import static
from django.views.decorators.cache import cache_control
from django.views.decorators.http import require_safe


@require_safe
@cache_control(max_age=60 * 60)
def manifest(request: HttpRequest) -> HttpResponse:
    icons = [
        {"src": static("icon.svg"), "sizes": "any"},
        {"src": static("icon-192.png"), "sizes": "192x192"},
        {"src": static("icon-512.png"), "sizes": "512x512"},
        {"src": static("icon-full.png"), "sizes": "512x512", "purpose": "maskable"},
    ]
    app = {
        "name": "Spades League",
        "short_name": "Spades",
        "start_url": "/",
        "display": "standalone",
        "background_color": "#14432f",
        "theme_color": "#14432f",
        "icons": icons,
    }
    return JsonResponse(app, content_type="application/manifest+json")


@require_safe
def service_worker(request: HttpRequest) -> HttpResponse:
    """Serves the service worker from the root, since it controls only the paths below its own."""
    context = {"release": settings.STATIC_URL, "debug": settings.DEBUG}
    return render(request, "sw.js", context, content_type="text/javascript")
