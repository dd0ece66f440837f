from django.urls import path

from scoring.views import corrections, disputes, history, notices

urlpatterns = [
    path("g/<key>/hands/new/", corrections.insert, name="hand_insert"),
    path("g/<key>/hands/<hand>/", history.hand, name="hand"),
    path("g/<key>/hands/<hand>/correct/", corrections.correct, name="hand_correct"),
    path("g/<key>/hands/<hand>/void/", corrections.void, name="hand_void"),
    path("g/<key>/undo/", corrections.undo, name="game_undo"),
    path("g/<key>/seats/", corrections.seats, name="game_seats"),
    path("g/<key>/abandon/", corrections.abandon, name="game_abandon"),
    path("g/<key>/resume/", corrections.resume, name="game_resume"),
    path("g/<key>/result/", history.result, name="game_result"),
    path("g/<key>/result/correct/", corrections.declare, name="game_declare"),
    path("g/<key>/history/", history.history, name="game_history"),
    path("g/<key>/history/<int:revision>/", history.as_it_stood, name="game_as_it_stood"),
    path("g/<key>/history/<int:revision>/seen/", notices.notice_seen, name="notice_seen"),
    path("g/<key>/history/keeper/", history.keeper_name, name="keeper_name"),
    path("g/<key>/disputes/<int:dispute_id>/", disputes.dispute, name="dispute"),
    path("g/<key>/disputes/<int:dispute_id>/answer/", disputes.answer, name="dispute_answer"),
    path("g/<key>/disputes/<int:dispute_id>/amend/", corrections.amend, name="dispute_amend"),
    path("g/<key>/accept/<int:revision>/", notices.accept_one, name="result_accept"),
    path("g/<key>/dispute/", notices.what_to_dispute, name="game_dispute"),
    path("l/<key>/results/accept/", notices.accept, name="results_accept"),
    path("l/<key>/disputes/", disputes.queue, name="dispute_queue"),
    path("l/<key>/disputes/waiting/", disputes.waiting, name="waiting_for_you"),
]
