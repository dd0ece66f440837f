from scoring.urls import arguments, rules, sharing, table

urlpatterns = table.urlpatterns + rules.urlpatterns + arguments.urlpatterns + sharing.urlpatterns
