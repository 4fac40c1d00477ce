"""The record sheet: as data, as text, and as a page to print."""

from __future__ import annotations

from pathlib import Path

from lanista.campaign import foes, heroes, jobs, power
from lanista.campaign.flow import Play
from lanista.campaign.state import LEVELS, Hero, Job
from lanista.content import campaign_settings as settings
from lanista.content.origin import Table
from lanista.render.text import printable

PAGE_MARK = "<p>Arena Gauntlet record sheet</p>"


def _job(job: Job) -> str:
    details = [
        job.what,
        LEVELS[job.level] * bool(job.level),
        *job.picks,
        f"on {job.item}" * bool(job.item),
    ]
    return " ".join(filter(None, [job.kind, *details, f"({job.time}T)"]))


def _hero(play: Play, hero: Hero) -> Table:
    """`record.hero`"""
    hurt, card = hero.hurt, heroes.card_of(play, hero)
    weapons = [it for it in heroes.held_gear(play, hero) if it.kind == "weapon"]
    attacks = [(power.stock_attack(play, hero, it), it.card) for it in weapons]
    return {
        "name": hero.name,
        "player": hero.player,
        "species": hero.species,
        "card": play.tables.species[hero.species],
        "locked": jobs.time_locked(hero),
        "jobs": [_job(job) for job in hero.jobs],
        "ko": hurt.ko,
        "bleed": hurt.bleed,
        "arms_lost": hurt.arms,
        "legs_lost": hurt.legs,
        "armor_lost": hurt.lost_armor + (hero.armor.lost_armor if hero.armor else 0),
        "broken": [it.card for it in hero.gear if it.broken],
        "stat_loss": heroes.VIGOR_LOSS * hero.vigor,
        "mastery_cap": heroes.mastery_cap(play, play.team),
        "classes": {name: LEVELS[level] for name, level in hero.classes.items()},
        "schools": dict(hero.schools),
        "trees": {name: list(trees) for name, trees in hero.trees.items()},
        "attuned": [f"{it} {hero.locks.get(it, '')}".strip() for it in hero.attuned],
        "summons": hero.summons,
        "armor": hero.armor and str(hero.armor),
        "hands": [str(it) for it in hero.hands],
        "items": [str(it) for it in hero.items],
        "back": "burst" if hero.burst else "precision",
        "attack": " + ".join(
            f"x{times} " * (times > 1 and not at) + f"{weapon}({LEVELS[level]})"
            for at, ((times, level), weapon) in enumerate(attacks)
        ),
        "weight": heroes.weight(play, hero),
        "limits": list(card["limits"]),
        "class": heroes.weight_class(play, hero),
        "slots": heroes.slots(play, hero),
        "pl": power.hero_level(play, hero),
    }


def _attempt(play: Play) -> Table | None:
    attempt = play.state.attempt
    if attempt is None:
        return None
    enemy = attempt.opponents
    return {
        "kind": attempt.kind,
        "tier": attempt.tier,
        "party": {play.label(member): member.cell for _, member, _ in play.party()},
        "wins": attempt.series.won if attempt.kind == "cup" else attempt.wins,
        "losses": attempt.series.lost,
        "tokens": attempt.tokens,
        "bet": attempt.bet,
        "exhaustion": attempt.exhaustion,
        "enemy": foes.describe(play, enemy) if enemy.foes else "",
        "stacks": {name: LEVELS[level] for name, level in enemy.stacks.items()},
        "events": [effect.event for effect in attempt.effects],
    }


def record(play: Play) -> Table:
    """`record.team`, `record.size`. It holds no die that is yet to be rolled."""
    team, content = play.team, play.content
    tier = heroes.highest_tier(play, team)
    cup, is_won = content.cup(tier), len(team.cups) == content.top_tier
    leftovers = {
        "karma": team.has_karma,
        "free event re-rolls": team.free_rerolls,
        "mvp": team.mvp,
        "champions next time": team.bullies > 1 and team.bullies,
    }
    return {
        "name": team.name,
        "players": list(team.players),
        "time": team.time,
        "won": is_won,
        "tier": tier,
        "qualified": sorted(team.qualified),
        "cups": list(team.cups),
        "next_cup": None
        if is_won
        else {
            "name": cup.name,
            "bp": cup.bp,
            "pl": cup.pl,
            "bracket": power.power_level(play, cup.bp),
        },
        "ladder": [
            {
                "id": name,
                "name": (it := play.tables.cups[name]).name,
                "pl": it.pl,
                "teams": [entrant.name for entrant in it.teams],
                "prizes": list(it.prizes),
            }
            for name in content.cup_names
        ],
        "prizes": [prize for name in team.cups for prize in play.tables.cups[name].prizes],
        "pl": round(power.party_level(play, team.heroes), 2),
        "heroes": [_hero(play, hero) for hero in team.heroes],
        "vault_slots": team.vault_slots,
        "vault": [str(it) for it in team.vault],
        "library_slots": team.library_slots,
        "library": [str(it) for it in team.library],
        "loose": [str(it) for it in team.loose],
        "claims": [
            {"hero": it.hero or None, "class": it.mastery, "cards": it.cards}
            for it in team.claims
            if it.cards
        ],
        "tokens": team.tokens,
        "debts": {player: owed for player, owed in team.debts.items() if owed},
        "sidequests": [{"name": name, "tier": at} for name, at in team.sidequests],
        "leftovers": {name: value for name, value in leftovers.items() if value},
        "options": dict(team.settings),
        "attempt": _attempt(play),
        "away": play.state.away and play.state.away.path,
    }


def _pairs(table: Table) -> str:
    return ", ".join(
        key if value is True else f"{key} {value}" for key, value in table.items() if value
    )


def team_rows(sheet: Table) -> dict[str, str]:
    """The rows that have something to say, like those of `hero_rows`."""
    cup, attempt = sheet["next_cup"], sheet["attempt"]
    changed = {
        rule: settings.word(it)
        for rule, it in sheet["options"].items()
        if it != settings.SETTINGS[rule][0]
    }
    rows = {
        "Players": ", ".join(sheet["players"]),
        "Time": f"{sheet['time']}T",
        "Standing": "the campaign is won"
        if sheet["won"]
        else f"tier {sheet['tier']} is open; PL {sheet['pl']:g}",
        "Next cup": cup
        and f"{cup['name']} (PL {cup['pl']}, BP {cup['bp']}): "
        + (
            "qualified"
            if sheet["tier"] in sheet["qualified"]
            else f"win 3 battles in one tier {sheet['tier']} run"
        ),
        "Cups won": ", ".join(sheet["cups"]),
        "Prizes": "; ".join(sheet["prizes"]),
        f"Vault ({sheet['vault_slots']})": ", ".join(sheet["vault"]) or "empty",
        f"Library ({sheet['library_slots']})": ", ".join(sheet["library"]) or "empty",
        "Loose": ", ".join(sheet["loose"]),
        "Claims": ", ".join(
            f"{it['class']} x{it['cards']} for {it['hero'] or 'the library'}"
            for it in sheet["claims"]
        ),
        "Tokens": str(sheet["tokens"] or ""),
        "Debts": _pairs(sheet["debts"]),
        "Sidequests": ", ".join(f"{it['name']} (tier {it['tier']})" for it in sheet["sidequests"]),
        "Events": _pairs(sheet["leftovers"]),
        "Options": _pairs(changed),
        "Away with": sheet["away"],
    }
    if attempt:
        figures = _pairs({key: attempt[key] for key in ("wins", "tokens", "bet", "exhaustion")})
        rows["Now"] = "; ".join(
            filter(
                None,
                [
                    f"a {attempt['kind']} at tier {attempt['tier']}",
                    figures,
                    ", ".join(attempt["events"]),
                ],
            )
        )
        rows["Enemy"] = attempt["enemy"]
    return {name: text for name, text in rows.items() if text}


def hero_rows(hero: Table) -> dict[str, str]:
    hurt = {"KO": hero["ko"]} | {
        key.replace("_", " "): hero[key]
        for key in ("bleed", "arms_lost", "legs_lost", "armor_lost", "stat_loss")
    }
    details = {
        name: [*filter(None, [hero["schools"].get(name)]), *hero["trees"].get(name, [])]
        for name in hero["classes"]
    }
    classes = (
        f"{name} {level}" + f" ({', '.join(details[name])})" * bool(details[name])
        for name, level in hero["classes"].items()
    )
    return {
        "Card": f"{hero['card']}, played by {hero['player']}",
        "Available": f"in {hero['locked']}T: {', '.join(hero['jobs'])}"
        if hero["locked"]
        else "yes",
        "Injuries": _pairs(hurt | {"broken": " ".join(hero["broken"])}),
        "Mastery": f"{', '.join(classes) or 'none'}; cap {hero['mastery_cap']}",
        "Attuned": ", ".join(
            [*hero["attuned"], *[f"{hero['summons']} summons"] * bool(hero["summons"])]
        ),
        "Attack": f"{hero['attack'] or 'unarmed'}; {hero['back']}; PL {hero['pl']:g}",
        "Hands": ", ".join(hero["hands"]),
        "Armor": hero["armor"] or "",
        "Items": ", ".join(hero["items"]),
        "Weight": f"{hero['weight']} of {'/'.join(map(str, hero['limits']))}: "
        f"{hero['class']}, {hero['slots']} slots",
    }


def as_text(sheet: Table) -> str:
    lines = []
    for title, rows in [
        (sheet["name"], team_rows(sheet)),
        *((it["name"], hero_rows(it)) for it in sheet["heroes"]),
    ]:
        lines += ["", title, *(f"  {name:<13}{text}" for name, text in rows.items() if text)]
    return "\n".join(map(printable, lines[1:]))


def as_page(sheet: Table) -> str:
    import jinja2

    template = (Path(__file__).parent / "record.html").read_text(encoding="utf-8")
    roster = [(hero["name"], hero_rows(hero)) for hero in sheet["heroes"]]
    environment = jinja2.Environment(
        autoescape=True, trim_blocks=True, finalize=lambda it: printable(str(it))
    )
    return environment.from_string(template).render(
        name=sheet["name"], team=team_rows(sheet), heroes=roster
    )
