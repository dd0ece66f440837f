import time

from django.http import HttpRequest, HttpResponse
from django.urls import path

from spadesleague import urls


def bare(request: HttpRequest) -> HttpResponse:
    return HttpResponse("ok")


def cpu(request: HttpRequest) -> HttpResponse:
    return HttpResponse(str(time.process_time()))


urlpatterns = [path("bare", bare), *urls.urlpatterns, path("cpu", cpu)]
