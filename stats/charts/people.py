"""The charts of rank by week, rating over time, and bid against books."""

from collections.abc import Mapping, Sequence
from typing import Any

from seasons.queries.standings import Row
from stats.charts.scales import WIDTH, Scale, polyline
from stats.measures import StatValue
from stats.ratings import START, RatingChange

ROW_HEIGHT = 24
BOLD_LINES = 12  # the top of the table; the rest are faint
MAX_DOTTED_WEEKS = 16


def rank_chart(
    rows: Sequence[Row], ranks: Mapping[int, Mapping[int, int | None]]
) -> dict[str, Any] | None:
    ranked = [row for row in rows if row.rank]
    if not ranks or not ranked:
        return None
    x = Scale(min(ranks), max(ranks), 42, WIDTH - 124)
    y = Scale(0, len(ranked), -ROW_HEIGHT / 2, ROW_HEIGHT * (len(ranked) - 0.5))
    lines = []
    for place, row in enumerate(ranked, 1):
        weeks = [(week, rank) for week, table in ranks.items() if (rank := table.get(row.id))]
        dots = [(x.at(week), y.at(rank)) for week, rank in weeks]
        lines.append(
            {
                "row": row,
                "weeks": weeks,
                "faint": place > BOLD_LINES,
                # The last segment separates tied teams, leading each to its own label.
                "points": polyline([*dots, (x.end + 12, y.at(place))]),
                "dots": dots if len(ranks) <= MAX_DOTTED_WEEKS else dots[-1:],
                "label": y.at(place),
            }
        )
    return {
        "x": x,
        "weeks": x.ticks(gap=16),
        "lines": lines,
        "height": ROW_HEIGHT * len(ranked) + 36,
    }


def rating_chart(moves: Sequence[RatingChange]) -> dict[str, Any] | None:
    if not moves:
        return None
    ratings = [START, *(move.points for move in moves)]
    x = Scale(0, len(moves), 36, WIDTH - 42)
    y = Scale(min(ratings) - 10, max(ratings) + 10, 140, 18)
    points = [(x.at(number), y.at(rating)) for number, rating in enumerate(ratings)]
    peak = max(range(len(moves)), key=lambda number: moves[number].points)
    return {
        "x": x,
        "y": y,
        "points": polyline(points),
        "area": polyline([(x.start, y.start), *points, (x.end, y.start)]),
        "first": moves[0],
        "last": moves[-1],
        "end": points[-1],
        "peak": moves[peak],
        "peak_at": points[peak + 1] if peak + 1 < len(moves) else None,
        "games": len(moves),
    }


def bid_chart(books_by_bid: Mapping[int, StatValue]) -> dict[str, Any] | None:
    if not books_by_bid:
        return None
    most = max(max(bid, reading.rate or 0) for bid, reading in books_by_bid.items())
    x = Scale(0, most, 0, WIDTH - 150)
    bars = [
        {
            "bid": bid,
            "reading": reading,
            "y": ROW_HEIGHT * number,
            "bid_at": x.at(bid),
            "length": x.at(reading.rate or 0),
        }
        for number, (bid, reading) in enumerate(books_by_bid.items())
    ]
    return {"bars": bars, "height": ROW_HEIGHT * len(bars) + 20}
