"""A sheet as people really save it reads as the clean one does, or says why it cannot."""

import csv
import io
import unicodedata
import zipfile
from datetime import date, datetime

import pytest
import xlsxwriter
from hypothesis import given
from hypothesis import strategies as st

from tests.transfer.sheets import DATED, sheet
from transfer.sheets.dating import SeasonClues
from transfer.sheets.limits import Unreadable
from transfer.sheets.reading import Choices, read

NEAR = SeasonClues(first_night=date(2026, 10, 1))
CLEAN = (
    "No,Date,Home,Away,Home,Away\n"
    "1,260914,Café Crew,Bags,512,-140\n"
    "2,260921,Bags,Deuces,0,1\n"
    "3,260928,Deuces,Café Crew,310,1002\n"
)
CELLS = list(csv.reader(CLEAN.splitlines()))
GAMES = [
    (date(2026, 9, 14), "Café Crew", "Bags", 0, (512, -140)),
    (date(2026, 9, 21), "Bags", "Deuces", 1, None),
    (date(2026, 9, 28), "Deuces", "Café Crew", 1, (310, 1002)),
]


def games(data):
    reading = read(data, NEAR)
    assert (reading.stopped, reading.questions.asked, reading.bad) == (False, {}, {})
    return [
        (row.night, *(side.name for side in row.sides), row.score.winner, row.score.points)
        for row in reading.rows
    ]


def each_row(change):
    return "\n".join(",".join(change(row)) for row in CELLS)


def dated(pattern):
    text = CLEAN
    for night, *_ in GAMES:
        text = text.replace(f"{night:%y%m%d}", f'"{night:{pattern}}"')
    return text


def headed(names):
    return CLEAN.replace("No,Date,Home,Away,Home,Away", names)


def zipped(parts):
    with zipfile.ZipFile(file := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for name, text in parts.items():
            archive.writestr(name, text)
    return file.getvalue()


def xlsx(rows, far_cell=None):
    with xlsxwriter.Workbook(file := io.BytesIO(), {"default_date_format": "d/m/yy"}) as book:
        book.add_worksheet("Read me").write(0, 0, "Our league")
        tab = book.add_worksheet("Autumn")
        for number, row in enumerate(rows):
            tab.write_row(number + 2, 1, row)
        if far_cell:
            tab.write(far_cell, 1)
    return file.getvalue()


def ods(rows, repeated=1):
    cell = '<table:table-cell office:value-type="string"><text:p>{}</text:p></table:table-cell>'
    row = f'<table:table-row table:number-rows-repeated="{repeated}">{{}}</table:table-row>'
    body = "".join(row.format("".join(map(cell.format, cells))) for cells in rows)
    spaces = " ".join(
        f'xmlns:{name}="urn:oasis:names:tc:opendocument:xmlns:{name}:1.0"'
        for name in ("office", "table", "text")
    )
    content = (
        f"<office:document-content {spaces}><office:body><office:spreadsheet>"
        f'<table:table table:name="Games">{body}</table:table>'
        "</office:spreadsheet></office:body></office:document-content>"
    )
    kind = "application/vnd.oasis.opendocument.spreadsheet"
    return zipped({"mimetype": kind, "content.xml": content, "META-INF/manifest.xml": "<m/>"})


FORMS = {
    "clean": CLEAN,
    "old Mac line ends": CLEAN.replace("\n", "\r"),
    "semicolons": CLEAN.replace(",", ";"),
    "tabs": CLEAN.replace(",", "\t"),
    "a sep line": "sep=;\n" + CLEAN.replace(",", ";"),
    "a code fence": f"```csv\n{CLEAN}```",
    "all in quotes": each_row(lambda row: [f'"{cell}"' for cell in row]),
    "stray spaces": each_row(lambda row: [f" {cell}\xa0" for cell in row]),
    "a trailing separator": each_row(lambda row: [*row, ""]),
    "an unknown column": each_row(lambda row: [*row, "Batch" if row[0] == "No" else "77"]),
    "a title and details": "Friday Spades, autumn\nExported,2026-10-01\n\n" + CLEAN,
    "group names above": ",,Teams,,Scores,\n" + CLEAN,
    "empty rows": CLEAN.replace("\n", "\n,,,,,\n \n"),
    "totals": CLEAN + "Total,,,,822,863",
    "the header again": CLEAN.replace("\n2,", "\nWeek 2\nNo,Date,Home,Away,Home,Away\n2,"),
    "no header": CLEAN.split("\n", 1)[1],
    "capitals": headed("NO,DATE,HOME,AWAY,HOME,AWAY"),
    "teams 1 and 2": headed("Game #,Played,Team 1,Team 2,Score 1,Score 2"),
    "a program's names": headed("id,date,homeTeam,away_team,home_pts,AwayPoints"),
    "another language": headed("Nr.,Datum,Heim,Gast,Punkte Heim,Punkte Gast"),
    "accents apart": unicodedata.normalize("NFD", CLEAN),
    "a minus sign": CLEAN.replace("-140", "−140"),
    "a dash": CLEAN.replace("-140", "– 140"),
    "parentheses": CLEAN.replace("-140", "(140)"),
    "a trailing minus": CLEAN.replace("-140", "140-"),
    "decimal points": CLEAN.replace("512", "512.0").replace("260914", "260914.0"),
    "an exponent": CLEAN.replace("512", "5.12E+02").replace("260914", "2.60914E+05"),
    "thousands": CLEAN.replace("1002", '"1,002"').replace("260914", "260 914"),
    "full-width digits": CLEAN.replace("512", "５１２"),
    "color codes": CLEAN.replace("Bags", "\x1b[32mBags\x1b[0m"),
    "a NUL": CLEAN.replace("Bags", "Bags\0"),
    "day numbers": CLEAN.replace("260914", "46279"),
    **{f"forfeit as {words}": CLEAN.replace("0,1\n", f"{words}\n") for words in
       ("forfeit,", "FF,W", "No show,500", ",won by forfeit", "Bags forfeited,")},
    **{f"dates as {pattern}": dated(pattern) for pattern in
       ("%Y-%m-%d", "%Y/%m/%d", "%Y%m%d", "%d/%m/%Y", "%m/%d/%y", "%d.%m.%Y", "%d-%b-%y", "%b %d",
        "%A, %B %d, %Y", "%Y-%m-%dT00:00:00", "%m/%d/%Y 7:30 PM")},
}  # fmt: skip


@pytest.mark.parametrize("form", FORMS)
def test_each_way_of_writing_it(form):
    assert games(FORMS[form].encode()) == GAMES


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252"])
def test_each_encoding(encoding):
    assert games(CLEAN.encode(encoding)) == GAMES


@pytest.mark.parametrize("title", ["♠ Spades ♠", "Spades™ League", "Дата", "🃏🃏 League"])
def test_a_title_with_symbols_does_not_change_the_encoding(title):
    assert games(f"{title}\n{CLEAN}".encode()) == GAMES


def test_mac_letters_that_windows_lacks_are_read():
    data = CLEAN.replace("Café Crew", "François").encode("mac_roman")
    assert games(data)[0][1] == "François"


def test_a_minus_is_not_lost_from_utf_16_with_no_mark():
    with pytest.raises(Unreadable, match="Save it as CSV"):
        read(CLEAN.replace("-140", "–140").encode("utf-16-le"), NEAR)


def test_a_chosen_encoding_overrides_what_is_detected():
    data = CLEAN.replace("Café Crew", "Тузы").encode("cp1251")
    assert read(data, NEAR, Choices(encoding="cp1251")).rows[0].sides[0].team == "Тузы"


@pytest.mark.parametrize(
    "name", ["Café", "Peña’s Crew", "Müller – Söhne", "Zoë & José", "Björk", "Aces™"]
)
@pytest.mark.parametrize("encoding", ["utf-8", "cp1252"])
def test_a_few_accents_are_enough(name, encoding):
    assert games(f"Home,Away,Score\n{name},Bags,500-300".encode(encoding))[0][1] == name


@pytest.mark.parametrize("number", [1e20, -1e20, 1e300, 1e12, 3e6])
@pytest.mark.parametrize("style", ["m/d/yy", "[h]:mm:ss"])
def test_a_huge_number_formatted_as_a_date_gets_a_message(number, style):
    with xlsxwriter.Workbook(file := io.BytesIO()) as book:
        tab = book.add_worksheet()
        tab.write_row(0, 0, DATED.split(","))
        tab.write_row(1, 1, ["Aces", "Bags", 500, 300])
        tab.write(1, 0, number, book.add_format({"num_format": style}))
    try:
        message = read(file.getvalue(), NEAR).bad[2]
    except Unreadable as cause:
        message = str(cause)
    assert "not a date" in message or "formatted as a date" in message


def test_columns_in_reverse():
    assert games(each_row(reversed).encode()) == GAMES


def test_workbooks():
    typed = [
        [n, datetime.fromisoformat(str(night)), home, away, *(points or (0, 1))]
        for n, (night, home, away, _, points) in enumerate(GAMES, 1)
    ]
    assert games(xlsx([CELLS[0], *typed])) == games(ods(CELLS)) == GAMES


@pytest.mark.parametrize(
    ("header", "row", "winner", "points"),
    [
        ("Home,Away,Score", "Aces,Bags,512-340", 0, (512, 340)),
        ("Home,Away,Result", "Aces,Bags,-60 – -140", 0, (-60, -140)),
        ("Visitor,Home,Score", "Bags,Aces,512-340", 1, (340, 512)),
        ("Winner,Loser,Score", "Aces,Bags,forfeit", 0, None),
        ("Winner,Loser,Score", "Aces,Bags,340-512", 0, (512, 340)),
        ("Home,Away,Home score,Away score,Winner", "Aces,Bags,300,200,Bags", 1, (300, 200)),
        ("Home,Away,Score,Notes", "Aces,Bags,500-0,forfeit", 0, None),
        ("Home,Away,Score,Notes", "Aces,Bags,,Double forfeit", None, None),
        ("Home,Away,Score,Result", "Aces,Bags,410-380,Draw", None, (410, 380)),
        ("Home,Away,Score,Notes", "Aces,Bags,0-0,played", None, (0, 0)),
        ("Home,Away,Score,Notes", "Aces,Bags,500-90,nearly a forfeit", 0, (500, 90)),
    ],
)
def test_other_shapes(header, row, winner, points):
    assert games(sheet(header, row)) == [(None, "Aces", "Bags", winner, points)]


@pytest.mark.parametrize(
    ("row", "cause"),
    [
        ("2026-02-30,Aces,Bags,500,300", "“2026-02-30” is not a date"),
        ("2026-09-14,Aces,Bags,500,", "away side has no score"),
        ("2026-09-14,Aces,Bags,NaN,300", "“NaN” is not a score"),
        ("2026-09-14,Aces,Bags,50.5,300", "“50.5” is not a score"),
        ("2026-09-14,Aces,Bags,1,020,300", "more cells than there are columns"),
        ("2026-09-14,Aces,Bags,50000,300", "at most 10,000"),
        ("2026-09-14,Aces,,500,300", "away team is missing"),
        (f"2026-09-14,{'A' * 41},Bags,500,300", "at most 40 characters"),
    ],
)
def test_a_bad_row_is_named_with_its_cause(row, cause):
    reading = read(sheet(DATED, "2026-09-07,Aces,Bags,500,300", "", row), NEAR)
    assert cause in reading.bad[4]


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda: b"", "no games"),
        (lambda: sheet(DATED), "no games"),
        (lambda: sheet(DATED, *["2026-09-14,Aces,Bags,5,3"] * 10_001), "10,000 rows"),
        (lambda: CLEAN.replace(",Bags,512", ',"Bags,512').encode(), "Row 2 opens a quote"),
        (lambda: xlsx(CELLS)[:-200], "damaged"),
        (lambda: xlsx(CELLS, far_cell="XFD1048576"), "unpacks"),
        (lambda: ods(CELLS, repeated=10**6), "unpacks"),
        (lambda: zipped({"xl/sheet.xml": " " * 61 * 2**20}), "60 MB"),
    ],
)
def test_a_file_is_refused_with_its_cause(make, cause):
    with pytest.raises(Unreadable, match=cause):
        read(make(), NEAR)


@given(st.lists(st.text("0123456789-/.,:()e ²٣fW", max_size=9), min_size=5, max_size=5))
def test_no_row_is_passed_over_in_silence(cells):
    data = sheet(DATED, "2026-09-14,Aces,Bags,500,300", ",".join([*cells[:1], "Aces", *cells[2:]]))
    reading = read(data, NEAR)
    named = [row.number for row in reading.rows] + list(reading.bad)
    named += [number for rows in reading.left_out.values() for number in rows]
    assert sorted(named) == [2, 3] or reading.stopped


def test_a_dash_that_may_be_a_minus_is_not_guessed_at():
    reading = read(sheet("Home,Away,Score", "Aces,Bags,512 - 140", "Aces,Bags,512 -140"), NEAR)
    assert [row.score.points for row in reading.rows] == [(512, 140)]
    assert "Write 512 to 140, or 512 to -140." in reading.bad[3]


def test_the_report_says_that_a_winners_one_to_nothing_was_a_forfeit():
    (row,) = read(sheet("Winner,Loser,Score", "Aces,Bags,1-0"), NEAR).rows
    assert (row.score.winner, row.score.how) == (0, "1–0 was read as a forfeit")
