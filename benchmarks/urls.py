import time

from django.http import HttpRequest, HttpResponse
from django.urls import path

from spadesleague import urls


def bare(request: HttpRequest) -> HttpResponse:
    return HttpResponse("ok")


def cpu(request: HttpRequest) -> HttpResponse:
    return HttpResponse(str(time.process_time()))


# First, so that the bare view pays for no search through the real routes.
urlpatterns = [path("bare", bare), path("cpu", cpu), *urls.urlpatterns]
