"""Cases: a position, forced dice, actions, and what must come of them."""

from __future__ import annotations

import json
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from lanista._checks import unknown
from lanista._files import PathLike, as_path
from lanista.content.document import Document
from lanista.content.origin import Origin, Table
from lanista.content.pack import pack
from lanista.content.spec import CASE_KEYS, SITUATION_KEYS, Spec
from lanista.content.spelling import as_code, fold, kebab
from lanista.content.values import plain
from lanista.errors import ContentError, IllegalAction, LanistaError, UnreadableAction
from lanista.game import Game
from lanista.match import Event, Match

_NEAR_ENOUGH = 0.0005
"""How far a length in inches may be from the one expected, so that three decimals can give it."""


@dataclass(frozen=True)
class CaseResult:
    name: str
    place: str
    """Its file, and its line there."""
    failure: str | None
    """The first thing that did not hold, or `None`."""
    log: tuple[Event, ...]


def check(path: PathLike) -> list[CaseResult]:
    """Runs the cases in a file, or in every TOML file under a folder.

    A case that does not hold has a `failure`. One that cannot be read raises `ContentError`.
    """
    place = as_path(path, ContentError)
    paths = sorted(place.rglob("*.[tT][oO][mM][lL]")) if place.is_dir() else [place]
    if not paths:
        raise ContentError(f"{place}: this folder has no .toml file")
    return [case.run() for file in paths for case in cases_in(file)]


def cases_in(path: Path) -> list[Case]:
    """A file is one case, or has `[[case]]` tables that are each laid over its other keys."""
    document = Document(path)
    origin = Origin(document)
    if "case" not in document.data:
        return [Case([(origin.table(document.data, SITUATION_KEYS + CASE_KEYS), origin)])]
    shared = origin.table(document.data, (*SITUATION_KEYS, "case"))
    tables = _list(shared, origin, "case", dict, "a [[case]] table")
    places = (origin / "case" / at for at in range(len(tables)))
    return [
        Case([(shared, origin), (place.table(table, SITUATION_KEYS + CASE_KEYS), place)])
        for table, place in zip(tables, places, strict=True)
    ]


def _list(table: Table, origin: Origin, key: str, kind: Any, what: str) -> list[Any]:
    items = plain(table.get(key, []))
    if not isinstance(items, list) or not all(isinstance(item, kind) for item in items):
        raise (origin / key).error(f"expected a list, each item {what}")
    return items


class _Failed(Exception):
    pass


class Case:
    def __init__(self, layers: list[tuple[Table, Origin]]) -> None:
        self._layers = layers
        self._table, self._origin = table, origin = layers[-1]
        self.name = str(table.get("name", "case"))
        try:
            self._pack = pack(kebab(str(table.get("game") or layers[0][0]["game"])))
        except (KeyError, LanistaError) as cause:
            why = "`game` is missing" if isinstance(cause, KeyError) else str(cause)
            raise origin.error(why) from None
        for rule in map(kebab, _list(table, origin, "rules", str, "a rule id")):
            if rule not in self._pack.rules:
                raise (origin / "rules").error(unknown("rule", rule, self._pack.rules))
        self._dice = _list(table, origin, "dice", int, "a number")
        if not all(0 <= die <= 255 for die in self._dice):
            raise (origin / "dice").error("no die has such a result")
        self._actions = _list(table, origin, "actions", str | dict, "text or a table")

    def run(self) -> CaseResult:
        match, failure = None, None
        try:
            if game := self._compile():
                match = Match(game, game._engine.taped_match(game._position, self._dice), 0, 0)
                self._play(match)
        except _Failed as failed:
            failure = str(failed)
        log = tuple(match.log()) if match and not match._match.tape()[0] else ()
        return CaseResult(self.name, str(self._origin).partition(": case.")[0], failure, log)

    def _compile(self) -> Game | None:
        """`None` if the case expects its content to be refused, and it is."""
        refused = self._table.get("refused")
        spec = Spec.starter(self._pack)
        try:
            for table, origin in self._layers:
                spec.lay_situation(table, origin)
            game = Game(spec)
        except ContentError as error:
            if refused is None:
                raise ContentError(f"{error}\n(in the case: {self.name})") from None
            if (
                str(refused) not in str(error)
                or self._dice
                or self._actions
                or "expect" in self._table
            ):
                raise _Failed(f"the content was refused: {error}") from None
            return None
        if refused is not None:
            raise _Failed(f"expected the content to be refused with {refused!r}")
        return game

    def _play(self, match: Match) -> None:
        _check_dice(match, "before the first action")
        for at, action in enumerate(self._actions):
            origin = self._origin / "actions" / at
            try:
                self._act(match, action, origin)
            except _Failed as failed:
                raise _Failed(f"action {at + 1}: {failed}") from None
        _expect(match, (self._origin / "expect").table(self._table.get("expect", {})))
        if spare := list(match._match.tape()[1]):
            raise _Failed(f"these dice were never rolled: {spare}")

    def _act(self, match: Match, action: str | Table, origin: Origin) -> None:
        if isinstance(action, dict) and "refuse" in map(kebab, action):
            action = origin.table(action, ("refuse", "rule"))
            rule = kebab(str(action["rule"])) if "rule" in action else None
            _expect_refusal(match, as_code(str(action["refuse"])), rule)
        elif isinstance(action, dict):
            _expect(match, action)
        else:
            seat, _, text = as_code(action).rpartition(":")
            if seat:
                _expect(match, {"seat": seat.strip()})
            try:
                _play(match, text.strip())
            except IllegalAction as refusal:
                raise _Failed(str(refusal)) from None
            _check_dice(match, f"after `{action}`")


def _play(match: Match, text: str) -> None:
    """Text that is no action as it stands may be a legal one in other spacing."""
    try:
        match.play(text)
    except UnreadableAction:
        same = [it for it in match.legal_actions() if kebab(str(it)) == kebab(text)]
        if len(same) != 1:
            raise
        match.play(same[0])


def _check_dice(match: Match, when: str) -> None:
    if fault := match._match.tape()[0]:
        raise _Failed(f"{when}, {fault}")


def _expect_refusal(match: Match, action: str, rule: object) -> None:
    try:
        match.copy().play(action)
    except IllegalAction as refusal:
        if refusal.rule is None or rule not in (None, refusal.rule):
            raise _Failed(f"expected a refusal by {rule or 'a rule'}, but: {refusal}") from None
    else:
        raise _Failed(f"expected `{action}` to be refused, but it is legal")


def _expect(match: Match, expected: Table) -> None:
    seats, result = match.game.seats, match.result
    facts = json.loads(match._match.position()) | {
        "seat": None if match.seat is None else seats[match.seat],
        "result": result and vars(result) | {"winners": [seats[it] for it in result.winners]},
        "legal": sorted(map(str, match.legal_actions())),
    }
    del facts["pending"]
    for typed, wanted in expected.items():
        key = kebab(typed)
        if key in ("allows", "cites", "log"):
            failures = _missing(match, key, wanted if isinstance(wanted, list) else [wanted])
        elif key == "legal" and isinstance(wanted, list):
            failures = _differences(sorted(map(str, wanted)), facts[key], key)
        elif key in facts:
            failures = _differences(wanted, facts[key], key)
        else:
            raise _Failed(unknown("expectation", key, [*facts, "allows", "cites", "log"]))
        for failure in failures:
            raise _Failed(failure)


def _missing(match: Match, key: str, wanted: list[object]) -> Iterator[str]:
    """Actions that are not legal, or rule ids or words that the log lacks in that order."""
    if key == "allows":
        yield from (f"`{it}` is not legal" for it in wanted if it not in match.legal_actions())
        return
    rest = iter(match.log())
    for item in wanted:
        if not any(item == it.rule if key == "cites" else str(item) in it.text for it in rest):
            yield f"the log lacks {item!r}, or has it out of order"


def _differences(wanted: object, found: object, keys: str) -> Iterator[str]:
    """A table need give only some keys. TOML has no null, so "none" stands for nothing."""
    if isinstance(wanted, dict) and isinstance(found, dict):
        for key, inner in wanted.items():
            spellings = (it for it in found if fold(it) == fold(key))
            if (own := key if key in found else next(spellings, None)) is not None:
                yield from _differences(inner, found[own], f"{keys}.{own}")
            else:
                yield f"in {keys}, {unknown('key', key, found)}"
    elif isinstance(wanted, list) and isinstance(found, list) and len(wanted) == len(found):
        for at, pair in enumerate(zip(wanted, found, strict=True)):
            yield from _differences(*pair, f"{keys}.{at}")
    else:
        found = "none" if found is None else found
        if isinstance(found, float) and isinstance(wanted, int | float):
            found = wanted if abs(wanted - found) <= _NEAR_ENOUGH else found
        if isinstance(found, str) and isinstance(wanted, str) and kebab(wanted) == kebab(found):
            return
        if wanted != found or isinstance(wanted, bool) != isinstance(found, bool):
            yield f"expected {keys} to be {_shown(wanted)}, but it is {_shown(found)}"


def _shown(value: object) -> str:
    return json.dumps(value, ensure_ascii=False, default=str)
