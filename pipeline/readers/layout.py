"""Finding which fields a file without a header has, and in what order, from all its lines together.

A layout lists the fields of each column. Fields are added one at a time, the least mistakable first, each
where it explains words on the most lines. A cell is then read by giving its words to its column's
fields, in order, so that they suit them best.
"""

from collections import Counter
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from pipeline.readers.columns import Column, Cut, WordCell
from pipeline.readers.hints import OTHER
from pipeline.readers.spellings import GAS_GIANT
from pipeline.readers.words import FITS, FREE_TEXT, LIKELY, WORDS_OF_PROSE, WordShape

Fields = tuple[str, ...]
Layout = list[Fields]  # by column
Assignment = tuple[str, ...]  # for each word of a cell its field, or nothing
_Tally = Counter[tuple[WordShape, ...]]  # how many cells have each run of shapes

FIELDS_BY_SHAPE = (
    "Hex", "PBG", "{Ix}", "(Ex)", "[Cx]", "Stars", "Name", "Remarks", "Nobility", "W", "Allegiance", "Bases",
    "Zone", GAS_GIANT,
)  # fmt: skip
# Each field first needs words that show it. Then bases and zones in unusual letters may have what is left.
_ROUNDS = (*((field, True) for field in FIELDS_BY_SHAPE), ("Bases", False), ("Zone", False))
_ONLY_IN_T5 = ("Nobility", "W")
_OF_MANY_WORDS = {"Name", "Remarks", "Stars", "Bases", OTHER}


class Match(NamedTuple):
    score: int
    assignments: tuple[Assignment, ...]  # two if the cell is ambiguous
    weights: tuple[int, ...]  # of each word, in the first assignment


class _Path(NamedTuple):
    assignment: Assignment
    weights: tuple[int, ...]


class _Slot(NamedTuple):
    """Where a field might go, and how much it would explain there."""

    lines: int
    score: int
    column: int
    fields: Fields
    is_weak: bool  # it would only take a few words out of names or remarks


class Inference(NamedTuple):
    layout: Layout
    passed_over: list[tuple[str, int]]  # each field that a few words hint at, with their column


def match_cell(cell: WordCell, fields: Fields) -> Match:
    """Return the best way to give a cell's words to these fields, in order."""
    return _match(tuple(word.shape for word in cell), fields)


@lru_cache(maxsize=2**16)
def _match(shapes: tuple[WordShape, ...], fields: Fields) -> Match:
    # By the index of the last field that has a word: the best score so far, and the ways to it.
    best: dict[int, tuple[int, list[_Path]]] = {-1: (0, [_Path((), ())])}
    for shape in shapes:
        following: dict[int, tuple[int, list[_Path]]] = {}
        for last, (score, paths) in best.items():
            for index, field, weight in ((last, "", 0), *_moves(shape, fields, last)):
                known_score, known = following.get(index, (-1, []))
                if score + weight >= known_score:
                    # It makes no difference which empty field a dash stands for.
                    label = "" if shape.is_blank and field != "Name" else field
                    longer = [_Path((*path.assignment, label), (*path.weights, weight)) for path in paths]
                    following[index] = (
                        score + weight,
                        _first_two(known + longer if score + weight == known_score else longer),
                    )
        best = following
    top = max(score for score, _ in best.values())
    paths = _first_two([path for score, paths in best.values() if score == top for path in paths])
    return Match(top, tuple(path.assignment for path in paths), paths[0].weights)


def _moves(shape: WordShape, fields: Fields, last: int) -> Iterator[tuple[int, str, int]]:
    """Yield the index, field and weight of each field open to a word, after one in field number `last`."""
    for index in range(max(last, 0), len(fields)):
        field = fields[index]
        weight = shape.weights.get(field, 0)
        if index == last and field not in _OF_MANY_WORDS:
            continue
        if index == last and field == "Bases":  # they are mostly written as one word
            weight = min(weight, FREE_TEXT if "Zone" in shape.weights or shape.is_blank else LIKELY - 1)
        if shape.is_blank and field == "Name":
            weight = FREE_TEXT
        if weight:
            yield index, field, weight


def _first_two(paths: list[_Path]) -> list[_Path]:
    return list({path.assignment: path for path in paths}.values())[:2]


def infer_layout(cut: Cut) -> Inference:
    """Return the layout that explains the most words."""
    columns = cut.columns
    tallies = list(map(_tally, columns))
    layout: Layout = [() for _ in columns]
    passed_over = []
    for field, needs_signs in _ROUNDS:
        placed = {each for fields in layout for each in fields}
        if field in placed or (field == GAS_GIANT and "PBG" in placed):
            continue
        if field in _ONLY_IN_T5 and not placed & {"{Ix}", "(Ex)"}:
            continue
        slots = []
        for index, column in enumerate(columns):
            own = _slots(field, needs_signs, index, column, tallies[index], layout[index])
            slots += sorted(own, key=lambda slot: (slot.is_weak, -slot.score))[:1]
        # Of columns that explain as much, the first after the UWP is the likeliest, and then the nearest.
        slots.sort(key=lambda slot: (abs(slot.column - len(cut.before)), -slot.column))
        best = min(slots, key=lambda slot: (slot.is_weak, -slot.lines, -slot.score), default=None)
        if best and not best.is_weak:
            layout[best.column] = best.fields
        elif best and needs_signs:
            passed_over.append((field, best.column))
    return Inference(list(map(_with_other, layout, tallies)), passed_over)


def _tally(column: Column) -> _Tally:
    """Count the cells that are not empty, by the shapes of their words."""
    filled = (cell for cell in column if not all(word.shape.is_blank for word in cell))
    return Counter(tuple(word.shape for word in cell) for cell in filled)


def _with_other(fields: Fields, tally: _Tally) -> Fields:
    """Add a field that is not read to a column in which most lines have words left over."""

    def lines_left_over(trial: Fields) -> int:
        return sum(count for shapes, count in tally.items() if 0 in _match(shapes, trial).weights)

    if not fields or lines_left_over(fields) * 2 <= max(tally.total(), 4):
        return fields
    return min(
        ((*fields[:at], OTHER, *fields[at:]) for at in range(len(fields), -1, -1)), key=lines_left_over
    )


def _slots(
    field: str,
    needs_signs: bool,
    index: int,
    column: Column,
    tally: _Tally,
    fields: Fields,
) -> Iterator[_Slot]:
    """Yield each slot, among the fields that a column has already, in which a field would explain a word."""

    def shows(shape: WordShape) -> bool:
        return field in shape.signs if needs_signs else field in shape.weights and not shape.is_blank

    if not any(shows(shape) for shapes in tally for shape in shapes):
        return
    for cut in range(len(fields) + 1):
        trial = (*fields[:cut], field, *fields[cut:])
        lines = score = misfits = 0
        taken_from: Counter[str] = Counter()
        for shapes, count in tally.items():
            old, new = _match(shapes, fields), _match(shapes, trial)
            score += (new.score - old.score) * count
            held = [at for at, each in enumerate(new.assignments[0]) if each == field]
            gained = [
                each for each in held if shows(shapes[each]) and _is_spare(field, shapes[each], old, each)
            ]
            if gained and new.score > old.score:
                lines += count
                taken_from[old.assignments[0][gained[0]]] += count
            if field == "Bases" and any(not shapes[each].signs & {field, "Zone", GAS_GIANT} for each in held):
                misfits += count
        # No rule set gives every world a base, so odd letters on every line may mean something else.
        if misfits and lines + misfits >= len(column) and (needs_signs or len(column) > 4):
            lines -= misfits
        if not (needs_signs or fields) and misfits == len(column) > 1:
            lines = 0
        if field == "Name":
            lines = min(lines, _count_names(column, trial))
        if lines > 0:
            is_weak = lines < _lines_needed(field, taken_from, tally, column)
            yield _Slot(lines, score - misfits * FITS, index, trial, is_weak)


def _is_spare(field: str, shape: WordShape, old: Match, at: int) -> bool:
    """Whether no field has a real claim on the word yet."""
    holders = old.assignments[0]
    if field == "Allegiance" and holders[at] == "Remarks":
        return "Remarks" not in shape.signs
    if field == "Zone" and holders[at] == "Bases":
        # A letter beside other bases is a zone, and so is one that is never a base at this starport.
        return holders.count("Bases") > 1 or (len(set(holders)) > 1 and old.weights[at] <= FITS)
    return old.weights[at] <= FREE_TEXT


def _lines_needed(field: str, taken_from: Counter[str], tally: _Tally, column: Column) -> float:
    """Return on how many lines a field must be found, to be believed."""
    if field == "Name" or (field == "Allegiance" and taken_from[""]):
        return tally.total() / 2
    if field in ("Hex", "PBG", "W", "Allegiance"):
        return len(column) / 2
    if taken_from["Name"] and not taken_from[""]:
        return max(2, len(column) / 10)
    return 1


def _count_names(column: Column, fields: Fields) -> int:
    """Return how many different names a column would give. A note or a subsector's name is no world's."""
    names = set()
    for cell in column:
        assignment = match_cell(cell, fields).assignments[0]
        held = [word for word, field in zip(cell, assignment, strict=True) if field == "Name"]
        if sum(word.text.islower() and "Name" in word.shape.signs for word in held) < WORDS_OF_PROSE:
            names.add(tuple(word.text for word in held))
    return len(names - {()})


def spread(fields: Fields, columns: list[Column]) -> Layout:
    """Return the fields, in the order that a user gave, shared among the columns that they suit best."""
    # By how many fields are used up: the best score so far, and its layout.
    best: dict[int, tuple[int, Layout]] = {0: (0, [])}
    for column in columns:
        tally = _tally(column)
        following: dict[int, tuple[int, Layout]] = {}
        for start, (score, layout) in best.items():
            for end in range(start, len(fields) + 1):
                own = fields[start:end]
                total = score + sum(_match(shapes, own).score * count for shapes, count in tally.items())
                if total > following.get(end, (-1, []))[0]:
                    following[end] = total, [*layout, own]
        best = following
    return best[len(fields)][1] if columns else []
