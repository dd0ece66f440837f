from django.urls import path

from scoring.views import installing, line, names, pads, sharing, tv

urlpatterns = [
    path("g/<key>/share/", sharing.share, name="game_share"),
    path("g/<key>/hand-over/", sharing.hand_over, name="game_hand_over"),
    path("g/<key>/keep/", sharing.keep, name="game_keep"),
    path("g/<key>/pads/", pads.game_pads, name="game_pads"),
    path("g/<key>/pads/<int:keeper_id>/take/", pads.take_away, name="pad_take_away"),
    path("g/<key>/copy/", sharing.copy, name="game_copy"),
    path("g/<key>/each-books/", sharing.each_books, name="game_each_books"),
    path("g/<key>/names/", names.names, name="game_names"),
    path("g/<key>/tv/", tv.game_tv, name="game_tv"),
    path("g/<key>/line/", line.game_line, name="game_line"),
    path("g/<key>/next/", line.next_game, name="game_next"),
    path("keep/<slug:secret>/", sharing.scorekeeper_link, name="scorekeeper_link"),
    path("t/<slug:key>/", line.table_page, name="table"),
    path("t/<slug:key>/news/", line.table_news, name="table_news"),
    path("t/<slug:key>/tv/", tv.table_tv, name="table_tv"),
    path("t/<slug:key>/pairs/<int:pair_id>/move/", line.move, name="pair_move"),
    path("t/<slug:key>/pairs/<int:pair_id>/leave/", line.leave, name="pair_leave"),
    path("t/<slug:key>/pairs/<int:pair_id>/put-back/", line.put_back, name="pair_put_back"),
    path("app.webmanifest", installing.manifest, name="manifest"),
    path("sw.js", installing.service_worker, name="service_worker"),
]
