from django.urls import path

from scoring.views import home, play, table

urlpatterns = [
    path("", home.home, name="home"),
    path("g/<key>/", table.table, name="game"),
    path("g/<key>/card/", table.card, name="game_card"),
    path("g/<key>/bid/", play.bid, name="game_bid"),
    path("g/<key>/score/", play.score, name="game_score"),
    path("g/<key>/sums/", play.sums, name="game_sums"),
    path("g/<key>/dealer/", play.dealer, name="game_dealer"),
    path("g/<key>/controls/", table.controls, name="game_controls"),
    path("g/<key>/pad/", table.pad_view, name="game_pad"),
    path("g/<key>/rematch/", home.rematch, name="game_rematch"),
]
