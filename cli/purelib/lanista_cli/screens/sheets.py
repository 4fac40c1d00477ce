"""The campaign's pages, each made from the record sheet."""

from collections.abc import Callable, Iterator
from typing import Any

Record = dict[str, Any]

_HURTS = {
    "ko": "knocked out",
    "bleed": "bleed",
    "arms_lost": "arms lost",
    "legs_lost": "legs lost",
    "armor_lost": "armor lost",
    "stat_loss": "stats lost",
}


def _facts(facts: dict[str, object]) -> Iterator[str]:
    for name, value in facts.items():
        if value:
            yield f"  {name}: {', '.join(value) if isinstance(value, list) else value}"


def _hurts(hero: Record) -> list[str]:
    counted = (
        name if hero[key] is True else f"{name} {hero[key]}"
        for key, name in _HURTS.items()
        if hero[key]
    )
    return [*counted, *(f"broken {it}" for it in hero["broken"])]


def _masteries(hero: Record) -> list[str]:
    return [f"{name} {level}" for name, level in hero["classes"].items()]


def roster(record: Record) -> Iterator[str]:
    party = (record["attempt"] or {}).get("party", {})
    for hero in record["heroes"]:
        owner = f", played by {hero['player']}" * (len(record["players"]) > 1)
        yield f"{hero['name']}: {hero['class']}, power level {hero['pl']:g}{owner}"
        yield from _facts(
            {
                "In the party": party.get(hero["name"]),
                "Attack": f"{hero['attack'] or 'unarmed'}, {hero['back']}",
                "Mastery": _masteries(hero),
                "Attuned": hero["attuned"],
                "Armor": hero["armor"],
                "Hurt": _hurts(hero),
                "Busy": hero["locked"] and f"for {hero['locked']}T",
            }
        )
    yield from ("", "Mastery runs Untrained, Novice, Advanced, Master: U, N, A, M.")


def downtime(record: Record) -> Iterator[str]:
    yield f"{record['time']} time cycles (T) have passed."
    for hero in record["heroes"]:
        yield f"{hero['name']}: " + (f"busy for {hero['locked']}T" if hero["locked"] else "no job")
        claims = [
            f"{it['class']} x{it['cards']}" for it in record["claims"] if it["hero"] == hero["name"]
        ]
        yield from _facts(
            {
                "Jobs": hero["jobs"],
                "To heal": _hurts(hero),
                "Mastery": _masteries(hero),
                "Mastery cap": hero["mastery_cap"],
                "Claims to train with": claims,
            }
        )
    debts = [f"{player} {owed}" for player, owed in record["debts"].items()]
    yield from _facts({"Debts": debts, "Sidequests": [it["name"] for it in record["sidequests"]]})


def loot(record: Record) -> Iterator[str]:
    yield f"Tokens: {tokens(record)}"
    yield "Loose, and lost when the downtime ends:"
    yield f"  {', '.join(record['loose']) or 'nothing'}"
    for store in ("vault", "library"):
        yield f"The {store}: {len(record[store])} kept, in {record[f'{store}_slots']} slots"
        yield from [f"  {', '.join(record[store])}"] * bool(record[store])
    for hero in record["heroes"]:
        yield f"{hero['name']}: weight {hero['weight']}, {hero['class']}, {hero['slots']} slots"
        yield from _facts({"Hands": hero["hands"], "Armor": hero["armor"], "Items": hero["items"]})
    yield from ("", "axe+masterwork/2 is an axe, its enchantment and its tier.")


def cups(record: Record) -> Iterator[str]:
    if attempt := record["attempt"]:
        lost = f", {attempt['losses']} lost" * (attempt["kind"] == "cup")
        yield f"Now: a {attempt['kind']} at tier {attempt['tier']}, {attempt['wins']} won{lost}"
        yield from _facts(
            {
                "Enemy": attempt["enemy"],
                "Exhaustion": attempt["exhaustion"],
                "Events": attempt["events"],
            }
        )
        yield ""
    for tier, cup in enumerate(record["ladder"], 1):
        is_next = tier == record["tier"] and not record["won"]
        standing = "won" if cup["id"] in record["cups"] else "not open yet"
        if is_next:
            standing = (
                "qualified"
                if tier in record["qualified"]
                else f"win 3 battles in one tier {tier} run"
            )
        yield f"{tier}. {cup['name']} (power level {cup['pl']}): {standing}"
        yield from _facts(
            {"Teams": cup["teams"], "Prizes": "; ".join(cup["prizes"])} if is_next else {}
        )


def tokens(record: Record) -> int:
    return int(record["tokens"] + (record["attempt"] or {}).get("tokens", 0))


PAGES: dict[str, Callable[[Record], Iterator[str]]] = {
    "roster": roster,
    "downtime": downtime,
    "loot": loot,
    "cups": cups,
}
_KINDS = {
    "downtime": "downtime jobs school tree first-pick fee",
    "loot": "lottery loot rune storage payment loadout shed warning trade ante prize",
    "cups": "enemy card changeup battle milestone event leech stake bet",
}


def page_for(kind: str) -> str:
    """The one that a decision of this kind is best made with."""
    return next((page for page, kinds in _KINDS.items() if kind in kinds.split()), "roster")
