from transfer.urls import exports, imports

urlpatterns = imports.urlpatterns + exports.urlpatterns
