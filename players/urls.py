from django.contrib.auth.views import LogoutView
from django.urls import URLPattern, URLResolver, include, path

from players.views import accounts, joining, leagues, organisers, roster

player = [
    path("manage/", roster.player_manage, name="player_manage"),
    path("retire/", roster.player_retire, name="player_retire"),
    path("free/", roster.player_free, name="player_free"),
    path("me/", roster.player_tie, name="player_tie"),
    path("new-link/", roster.personal_link_replace, name="personal_link_replace"),
]

league: list[URLPattern | URLResolver] = [
    path("players/", roster.league_players, name="league_players"),
    path("players/add/", roster.players_add, name="players_add"),
    path("players/new-link/", leagues.join_link_replace, name="join_link_replace"),
    path("players/<int:pk>/", include(player)),
    path("phones/", joining.waiting_phones, name="waiting_phones"),
    path("phones/answer/", joining.phones_answer, name="phones_answer"),
    path("phones/<int:pk>/sign-out/", joining.browser_sign_out, name="browser_sign_out"),
    path("announcement/", leagues.league_announcement, name="league_announcement"),
    path("settings/", leagues.league_settings, name="league_settings"),
    path("organisers/new-link/", organisers.organiser_link_replace, name="organiser_link_replace"),
    path("organisers/<int:pk>/remove/", organisers.organiser_remove, name="organiser_remove"),
    path("organisers/<int:pk>/reset/", organisers.organiser_reset, name="organiser_reset"),
    path("resets/<int:pk>/cancel/", organisers.reset_link_cancel, name="reset_link_cancel"),
]

urlpatterns = [
    path("sign-up/", accounts.sign_up, name="sign_up"),
    path("sign-in/", accounts.SignIn.as_view(), name="sign_in"),
    path("sign-out/", LogoutView.as_view(), name="sign_out"),
    path("recover/", accounts.recover, name="recover"),
    path("account/", accounts.account, name="account"),
    path("account/recovery-code/", accounts.recovery_code, name="recovery_code"),
    path("leagues/new/", leagues.league_new, name="league_new"),
    path("join/<slug:secret>/", joining.join_link, name="join_link"),
    path("me/<slug:secret>/", joining.personal_link, name="personal_link"),
    path("organise/<slug:secret>/", organisers.organiser_link, name="organiser_link"),
    path("reset/<slug:secret>/", accounts.reset_link, name="reset_link"),
    path("l/<slug:key>/", include(league)),
]
