"""Hand over a sheet, look at its preview, import it, and undo that."""

from django.contrib import messages
from django.core.exceptions import ValidationError
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render

from common.views import form_page, posted, refusals_to, require_get_or_post
from players.access import Actor, league_to_run
from players.models import League
from transfer.actions.imports import carry_out, keep_draft, new_import
from transfer.actions.undo_import import undo_import
from transfer.forms.imports import AnswersForm, SheetForm
from transfer.models import Import
from transfer.planning.plan import Plan, make_plan
from transfer.planning.report import MOST_OTHERS, report
from transfer.sheets.headings import Holds

MOST_LISTED = 30


@require_get_or_post
def league_import(request: HttpRequest, key: str) -> HttpResponse:
    league, actor = league_to_run(request, key)
    seasons = _open_seasons(league)
    initial = {"season": seasons[0] if seasons else ""}
    form = SheetForm(posted(request), request.FILES or None, initial=initial)
    if form.is_valid():
        data = form.cleaned_data
        with refusals_to(form):
            draft = new_import(league, data["season"], data["file_name"], data["sheet"], by=actor)
            keep_draft(draft)
            return redirect(draft)
    done = league.imports.carried_out().defer("log", "sheet")
    done = done.select_related("organiser", "player", "season").order_by("-imported_at", "-pk")
    past = list(done[:MOST_LISTED])
    latest = {one.season_id: one for one in reversed(past) if one.season and not one.undone_at}
    context = {"league": league, "actor": actor, "seasons": seasons}
    context |= {"past": past, "undoable": list(latest.values())}
    return form_page(request, "transfer/import.html", form, **context)


@require_get_or_post
def import_preview(request: HttpRequest, key: str, import_id: int) -> HttpResponse:
    league, actor = league_to_run(request, key)
    draft = get_object_or_404(league.imports, pk=import_id)
    if draft.imported_at:
        return _already_imported(request, draft)
    form = AnswersForm(request.POST or {"season": draft.season_name})
    plan = None
    if form.is_valid():
        with refusals_to(form):
            season_name, sheet = form.cleaned_data["season"], bytes(draft.sheet)
            plan = make_plan(league, season_name, sheet, form.answers())
            if {"continue", "confirm"} & set(request.POST) and not _answered(plan):
                raise ValidationError("Answer the questions below first.")
            if "confirm" in request.POST:
                return _confirm(request, draft, plan, actor)
    if form.errors and (done := league.imports.carried_out().filter(pk=draft.pk).first()):
        return _already_imported(request, done)  # the first of two taps finished meanwhile
    context = {"league": league, "actor": actor, "draft": draft, "plan": plan}
    context |= {"seasons": _open_seasons(league)}
    if plan:
        reading = plan.reading
        holds = [*reading.holds, *[Holds.NOTHING] * len(reading.columns)]
        context |= {
            "reading": reading,
            "columns": list(zip(reading.columns, holds, strict=False)),
            "columns_first": reading.other_shape or reading.doubts or reading.column_problem,
            "bad": list(reading.bad.items())[:MOST_OTHERS],
            "sections": report(plan),
            "answered": _answered(plan),
        }
    return form_page(request, "transfer/preview.html", form, **context)


@require_get_or_post
def import_undo(request: HttpRequest, key: str, import_id: int) -> HttpResponse:
    league, actor = league_to_run(request, key)
    record = get_object_or_404(league.imports.carried_out().defer("log"), pk=import_id)
    refusals = []
    if request.method == "POST":
        try:
            messages.success(request, undo_import(record, by=actor))
            return redirect("league_import", league.key)
        except ValidationError as refusal:
            refusals = refusal.messages
    context = {"league": league, "actor": actor, "record": record, "refusals": refusals}
    return render(request, "transfer/undo.html", context, status=409 if refusals else 200)


def _confirm(request: HttpRequest, draft: Import, plan: Plan, actor: Actor) -> HttpResponse:
    if request.POST["confirm"] != plan.fingerprint:
        raise ValidationError("The preview has changed, so nothing was saved. Look at it again.")
    carry_out(draft, plan, by=actor)
    messages.success(request, f"Imported: {plan.summary}. You can undo it under Import results.")
    return redirect(draft.season or draft.league)


def _already_imported(request: HttpRequest, record: Import) -> HttpResponse:
    if request.method == "POST" and not record.undone_at:
        messages.info(
            request, "This sheet is imported. To change it, undo it under Import results."
        )
    elif request.method == "POST":
        messages.info(request, "That import was undone. Upload the sheet again to import it.")
    return redirect(record.season or record.league)


def _answered(plan: Plan) -> bool:
    return plan.ready and all(close.answer is not None for close in plan.close_names)


def _open_seasons(league: League) -> list[str]:
    """The names of the seasons that are not closed, latest first."""
    seasons = league.seasons.without_events().not_closed().order_by("-pk")
    return list(seasons.values_list("name", flat=True))
