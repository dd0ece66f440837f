from django.http import Http404, HttpRequest, HttpResponse
from django.urls import path


def not_built(request: HttpRequest, secret: str) -> HttpResponse:
    raise Http404


urlpatterns = [
    path("join/<secret>/", not_built, name="join_link"),
    path("organise/<secret>/", not_built, name="organiser_link"),
]
