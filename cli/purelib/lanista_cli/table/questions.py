"""What a player can ask without changing the match. All of it is answered from the seat's view."""

import re
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

import lanista
from lanista_cli.table import words

HELP = """\
  hint         the best actions, and your chance to win
  why X        what forbids an action, a place or a unit
  odds ACTION  each way that an attack can go
  cards        what the cards in play do
  card NAME    one card or unit, in plain words
  rule X       a rule by its id or chapter, or those with a word
  gap A B      how far apart two pieces or places are"""
_HINT_SIMULATIONS = 1500
_MOST_RULES = 40


class Page(NamedTuple):
    title: str
    lines: Sequence[str]


@dataclass(frozen=True)
class Desk:
    """`books` are the ids of the rule references to look in. There may be no match on the table."""

    books: Sequence[str]
    explain: Callable[[str], str] | None = None
    view: lanista.View | None = None
    caveat: str = ""
    """Said after any odds."""

    def question(self, line: str) -> Callable[[], Page] | None:
        """How to answer a line, which may take a while. `None` if it is not one of these."""
        first, *others = line.split() or [""]
        word, rest = first.lower(), " ".join(map(self._id_of, others))
        answers: dict[str, Callable[[str], Page]] = {
            "hint": self._hint,
            "why": self._why,
            "odds": self._odds,
            "cards": self._card,
            "card": self._card,
            "rules": self._rules,
            "rule": self._rules,
            "gap": self._gap,
        }
        return (lambda: answers[word](rest)) if word in answers else None

    def _id_of(self, word: str) -> str:
        """A piece may go by its label on the board. So `B2` may be a unit where `b2` is a cell."""
        tokens = self.view.scene()["tokens"] if self.view and word != word.lower() else []
        found = [it["id"] for it in tokens if it["label"] == word]
        return str(found[0]) if len(found) == 1 else word.lower()

    @property
    def _view(self) -> lanista.View:
        if self.view is None:
            raise lanista.LanistaError("that can be asked only in a battle")
        return self.view

    def _hint(self, _: str) -> Page:
        analysis = lanista.analyse(self._view, _HINT_SIMULATIONS)
        best = [
            f"{it.win_chance:>4.0%}  {words.caption(it.action, self._view)}"
            for it in analysis.actions[:4]
        ]
        chance = f"Your chance to win is about {analysis.win_chance:.0%}."
        return Page("Hint", [chance + " After the best actions:" * bool(best), *best])

    def _why(self, what: str) -> Page:
        if not what:
            raise lanista.LanistaError("say what: an action, a place, a unit or a card")
        lines = []
        for refusal in self._view.why_not(what):
            lines += [f"{str(refusal)[:1].upper()}{str(refusal)[1:]}.", *self.cited(refusal)]
        return Page(f"Why not {what}?", lines or ["Nothing forbids it."])

    def cited(self, error: lanista.LanistaError) -> list[str]:
        """The text of the rule behind a refusal, if it has one."""
        rule = getattr(error, "rule", None)
        return [f"  {it.text}" for it in self._every_rule() if it.id == rule][:1]

    def _odds(self, action: str) -> Page:
        if self._view.question is None or not action:
            raise lanista.LanistaError("give an attack that you can make now")
        odds, lines = words.odds_of(self._view, action), []
        for row in odds.outcomes.iter_rows(named=True):
            parts = [f"{row['damage']} damage", *["defeated"] * row["defeated"], *row["effects"]]
            lines.append(f"{row['probability']:>6.1%}  {'; '.join(parts)}")
        if [line.split(maxsplit=1)[1] for line in lines] == ["0 damage"]:
            lines.append("However the dice fall, it changes nothing.")
        notes = filter(None, [*odds.assumptions, self.caveat])
        return Page(f"Odds of {words.rounded(odds.action)}", [*lines, "", *notes])

    def _card(self, name: str) -> Page:
        if not name:
            return cards(self._view.scene())
        tokens = self.view.scene()["tokens"] if self.view else []
        token = next((it for it in tokens if name in (it["id"], it["label"].lower())), None)
        unit = self._view.unit(token["id"]) if token else None
        lines = [f"Now: {standing(token)}", ""] if token else []
        for card in dict.fromkeys([unit.card, *filter(None, unit.cards)] if unit else [name]):
            lines += [*self.in_words(card), ""]
        return Page(unit.name if unit else name, lines[:-1])

    def in_words(self, card: str) -> Iterator[str]:
        """An ability or condition that has a rule of its own name is told by that rule."""
        assert self.explain
        by_name = [(it.id.partition(".")[2], it.text) for it in self._every_rule()]
        counts = Counter(name for name, _ in by_name)
        rules = {name: text for name, text in by_name if counts[name] == 1}
        rule, told = None, set[str]()
        for line in self.explain(card).split("\n"):
            if not line.startswith(" "):
                named = re.match(r"[^:]+: ([A-Z][\w' -]+)\. ", line)
                rule = rules.get("-".join(re.findall(r"\w+", named[1].lower()))) if named else None
                if not line.startswith(("Source:", "From:", "Notes:")):
                    yield from [line, f"  {rule}"] if rule else [line]
            elif not rule:
                inflicted = re.match(r" +Effect \(inflict (?:\d+ )?([a-z ]+?)(?: on .*)?\)", line)
                own = inflicted and rules.get(inflicted[1].replace(" ", "-"))
                if inflicted and own:
                    yield f"{inflicted[0]}: {'As above.' if own in told else own}"
                    told.add(own)
                else:
                    yield line

    def _every_rule(self) -> list[lanista.Rule]:
        return [rule for book in self.books for rule in lanista.rules(book)]

    def _rules(self, wanted: str) -> Page:
        every = self._every_rule()
        if not wanted:
            chapters = ", ".join(dict.fromkeys(it.id.partition(".")[0] for it in every))
            return Page(
                "The rules", ["Type `rule` and a chapter, an id or any word.", "", chapters]
            )
        found = [it for it in every if wanted in (it.id, it.id.partition(".")[0])]
        if not (found := found or _mentioning(every, wanted)[:_MOST_RULES]):
            raise lanista.LanistaError(f"no rule mentions `{wanted}`; `rule` lists the chapters")
        lines = [line for it in found for line in (f"{it.id} ({it.source})", f"    {it.text}")]
        return Page(f"Rules: {wanted}", lines)

    def _gap(self, ends: str) -> Page:
        if len(names := ends.split()) != 2:
            raise lanista.LanistaError("write it as: gap A B")
        return Page("Distance", [f"{self._view.distance(*names):g}"])


def _mentioning(rules: list[lanista.Rule], wanted: str) -> list[lanista.Rule]:
    """By the phrase, else its longest word, else the start of that. Ids count first."""
    longest = re.escape(max(wanted.split(), key=len))
    for pattern in (rf"\b{re.escape(wanted)}s?\b", rf"\b{longest}s?\b", rf"\b{longest}"):
        if found := [it for it in rules if re.search(pattern, f"{it.id} {it.text.lower()}")]:
            return sorted(found, key=lambda it: not re.search(pattern, it.id))
    return []


def cards(scene: dict[str, Any]) -> Page:
    """Every panel of a scene, since a small screen cuts some short."""
    panels = [it for it in scene["panels"] if it["lines"]]
    lines = [line for it in panels for line in (it["title"], *(f"  {one}" for one in it["lines"]))]
    marks = dict.fromkeys(f"  {it['label']} {it['name']}" for it in scene["marks"])
    return Page("The cards", [*lines, *["Terrain"] * bool(marks), *marks])


def standing(token: dict[str, Any]) -> str:
    (left, most), notes = token["health"], token["notes"]
    return "; ".join([f"{token['name']}, Health {left}/{most}", *notes])
