"""The jobs that lock a hero for time cycles, and the passing of that time."""

from __future__ import annotations

from lanista.campaign import heroes, injuries, spellwork, storage, training
from lanista.campaign.flow import Ask, Play, step
from lanista.campaign.roster import open_species
from lanista.campaign.state import Hero, Job, Pending, Spoil, Team

RECOVERIES = ("ko", "stats", "minor")
MINOR = ("limbs", "bleed", "armor", "items")


def time_locked(hero: Hero, *kinds: str) -> int:
    return sum(job.time for job in hero.jobs if not kinds or job.kind in kinds)


def _needed(hero: Hero) -> list[Job]:
    """The recoveries that it has not queued, in their order (`lock.ko-cost`, `lock.minor`)."""
    is_hurt = any(kind in MINOR for kind in injuries.injuries(hero))
    every = [Job("ko", int(hero.hurt.ko)), Job("stats", hero.vigor), Job("minor", int(is_hurt))]
    return [job for job in every if job.time and not time_locked(hero, job.kind)]


@step
def jobs(play: Play, name: str) -> Ask:
    """`lock.queue`"""
    team, hero, again = play.team, play.team.hero(name), jobs(name)
    ask = Ask(
        "jobs", f"{name} is locked for {time_locked(hero)}T. What else does it do?", hero.player
    ).add("done")
    needed = _needed(hero)
    is_down = bool(needed) and needed[0].kind == "ko"
    for job in needed[:1] if is_down else needed:
        ask.add(
            f"recover {name} {job.kind}", queue_recovery(name, job.kind), again, note=f"{job.time}T"
        )
    _add_buying_off(ask, team, hero, again)
    if is_down:
        return ask
    _add_care(ask, team, hero, again)
    later = heroes.projected(hero)
    training.add_training(play, ask, hero, again)
    cards = [
        it
        for it in spellwork.attunable(play, team, later)
        if not spellwork.is_free_spell(play, hero, it)
    ]
    is_open = bool(hero.jobs) and hero.jobs[-1].kind == "attune"
    for pick in (*cards, *training.school_changes(play, team, later)):
        if not (is_open and pick in hero.jobs[-1].picks):
            ask.add(
                f"attune {name} {pick}",
                queue_attuning(name, pick),
                again,
                note="the same 1T" if is_open else "1T",
            )
    _add_crafts(play, ask, later, again)
    is_undoing = any(job.kind in ("train", "reset") for job in hero.jobs)
    if later.classes:
        ask.add(
            f"reset {name}",
            queue_reset(name, ""),
            again,
            note="1T: erases all mastery",
            personal=is_undoing,
        )
    for species in open_species(play, team, hero) if len(team.players) > 1 else ():
        if species != later.species:
            ask.add(
                f"reset {name} as {species}",
                queue_reset(name, species),
                again,
                note="1T: erases all mastery",
                personal=is_undoing,
            )
    return ask


@step
def queue_recovery(play: Play, name: str, kind: str) -> None:
    hero = play.team.hero(name)
    hero.jobs += [job for job in _needed(hero) if job.kind == kind]
    hero.jobs.sort(
        key=lambda job: RECOVERIES.index(job.kind) if job.kind in RECOVERIES else len(RECOVERIES)
    )
    play.team.downtime.patients.append(name)
    play.then(nurse_patient(name))


def _add_care(ask: Ask, team: Team, carer: Hero, again: Pending) -> None:
    """`lock.carer-detail`"""
    notes = team.downtime
    for mastery in ("medic", "smith") if carer.name in notes.carers else ():
        for patient in map(
            team.hero, dict.fromkeys(notes.patients) if carer.level(mastery) else ()
        ):
            mends = ("limbs", "bleed") if mastery == "medic" else ("armor", "items")
            helps = (mastery == "medic" and time_locked(patient, "ko", "stats")) or (
                time_locked(patient, "minor")
                and any(kind in mends for kind in injuries.injuries(patient))
            )
            if helps and all(it[1:] != (mastery, patient.name) for it in notes.tended):
                ask.add(
                    f"tend {carer.name} {mastery} {patient.name}",
                    tend(carer.name, mastery, patient.name),
                    again,
                )


@step
def tend(play: Play, carer: str, mastery: str, name: str) -> None:
    play.team.downtime.tended.append((carer, mastery, name))
    play.tell(f"{carer} tends {name}.", "lock.carer")
    play.then(nurse_patient(name))


@step
def nurse_patient(play: Play, name: str) -> None:
    """It comes to the same whether a recovery is queued before its carer is named or after."""
    notes, patient = play.team.downtime, play.team.hero(name)
    masteries = [it[1] for it in notes.tended if it[2] == name]
    for mastery in masteries if time_locked(patient, "minor") else ():
        injuries.cure(patient, *(("limbs", "bleed") if mastery == "medic" else ("armor", "items")))
        if not any(kind in MINOR for kind in injuries.injuries(patient)):
            patient.jobs = [job for job in patient.jobs if job.kind != "minor"]
    play.then(lock_carers())
    hastened = f"hastened {name}"
    if "medic" in masteries and time_locked(patient, "ko", "stats") and hastened not in notes.seen:
        notes.seen.append(hastened)
        play.then(pass_a_cycle(0, name))


@step
def lock_carers(play: Play, relieved: str = "") -> None:
    """Each until its patients are well. Its own recovery runs in the same time.

    `relieved` is one that has just had 1T of that bought off (`coop.lock-price`).
    """
    team = play.team
    if relieved:
        team.downtime.seen.append(f"relieved {relieved}")
    for name in dict.fromkeys(it[0] for it in team.downtime.tended):
        hero = team.hero(name)
        longest = max(
            time_locked(team.hero(it[2]), *RECOVERIES)
            for it in team.downtime.tended
            if it[0] == name
        )
        own = [job for job in hero.jobs if job.kind in RECOVERIES]
        care = longest - sum(job.time for job in own) - team.downtime.seen.count(f"relieved {name}")
        others = [job for job in hero.jobs if job.kind not in (*RECOVERIES, "care")]
        hero.jobs = [*own, *[Job("care", care)] * (care > 0), *others]


@step
def queue_attuning(play: Play, name: str, pick: str) -> None:
    """One job sets the whole list (`lock.attune-detail`)."""
    queue = play.team.hero(name).jobs
    if not queue or queue[-1].kind != "attune":
        queue.append(Job("attune", 1))
    queue[-1].picks.append(pick)


@step
def queue_reset(play: Play, name: str, species: str) -> None:
    play.team.hero(name).jobs.append(Job("reset", 1, species))


def _can_enchant(play: Play, spoil: Spoil, recipe: str) -> bool:
    if recipe.endswith("-block"):
        return spoil.kind == "offhand" and play.cards["gear"][spoil.card]["kind"] == "shield"
    return spoil.kind == "weapon"


def _add_crafts(play: Play, ask: Ask, hero: Hero, again: Pending) -> None:
    """`craft.who`. A policy, which might never stop, crafts no more than a hero has slots for."""
    team, name = play.team, hero.name
    is_enough = sum(job.kind == "craft" for job in hero.jobs) >= max(
        play.tables.item_slots.values()
    )
    owned = [
        ("loose", team.loose),
        ("vault", team.vault),
        *((it.name, it.gear) for it in team.heroes),
    ]
    for recipe in (it.card for it in team.library if it.kind == "recipe"):
        if recipe in play.cards["gear"]:
            if hero.level("alchemist"):
                ask.add(
                    f"craft {name} {recipe}",
                    queue_craft(name, recipe, 0),
                    again,
                    note="1T",
                    personal=is_enough,
                )
        elif hero.level("smith") or (hero.level("enchant") and recipe != "masterwork"):
            for place, spoil in ((place, it) for place, spoils in owned for it in spoils):
                if _can_enchant(play, spoil, recipe) and spoil.enchantment != recipe:
                    steps = (
                        queue_craft(name, recipe, spoil.number),
                        *(spellwork.shed(0, it.name) for it in team.heroes),
                    )
                    ask.add(
                        f"craft {name} {recipe} on {place} {spoil}",
                        *steps,
                        again,
                        note="1T",
                        personal=is_enough,
                    )


@step
def queue_craft(play: Play, name: str, recipe: str, number: int) -> None:
    team = play.team
    team.hero(name).jobs.append(Job("craft", 1, recipe, item=team.take(number) if number else None))


def _add_buying_off(ask: Ask, team: Team, hero: Hero, again: Pending) -> None:
    """`coop.lock-price`. Only a person can run up a debt, which has no limit."""
    if not team.is_coop or not hero.jobs:
        return
    name = hero.name
    is_tending = hero.jobs[0].kind in (*RECOVERIES, "care") and any(
        it[0] == name for it in team.downtime.tended
    )
    after = pass_a_cycle(0, name), lock_carers(name if is_tending else ""), again
    if team.tokens:
        ask.add(f"buy-off {name} token", charge_for_time(hero.player, False), *after, note="1T")
    if storage.payments(team, "lock"):
        ask.add(f"buy-off {name} spoil", storage.pay("lock", 1), *after, note="1T")
    ask.add(
        f"buy-off {name} later",
        charge_for_time(hero.player, True),
        *after,
        note="1T, for a token of the next shares",
        personal=True,
    )


@step
def charge_for_time(play: Play, player: str, is_debt: bool) -> None:
    if is_debt:
        play.team.debts[player] = play.team.debts.get(player, 0) + 1
    else:
        play.team.tokens -= 1


@step
def pass_time(play: Play, team: int) -> None:
    """`lock.tick`"""
    own = play.state.teams[team]
    own.time += 1
    play.then(*(pass_a_cycle(team, hero.name) for hero in own.heroes if hero.jobs))


@step
def pass_a_cycle(play: Play, team: int, name: str) -> None:
    own, hero = play.state.teams[team], play.state.teams[team].hero(name)
    job = hero.jobs[0]
    job.time -= 1
    if job.time:
        return
    del hero.jobs[0]
    play.then(spellwork.shed(team, name))
    match job.kind:
        case "ko" | "minor":
            injuries.cure(hero, *(MINOR if job.kind == "minor" else ["ko"]))
            play.tell(
                f"{name} has recovered{' from KO' * (job.kind == 'ko')}.",
                "lock.minor" if job.kind == "minor" else "lock.ko",
            )
        case "stats":
            hero.vigor = 0
            play.tell(f"{name} has its Toughness, Dodge and Will back.", "lock.ko")
        case "train":
            training.finish_training(play, team, hero, job)
        case "reset":
            _reset(play, own, hero, job.what)
        case "attune":
            _attune(play, hero, job.picks)
        case "craft":
            own.loose.append(job.item or own.spoil("item", job.what))
            own.loose[-1].enchantment = job.what if job.item else ""
            play.tell(f"{name} has made {own.loose[-1]}.", "craft.time")


def _reset(play: Play, team: Team, hero: Hero, species: str) -> None:
    """`train.reset-detail`"""
    heroes.forget_training(hero)
    if species:
        hero.species, hero.hurt.lost_armor, hero.hurt.dropped = species, 0, None
    play.tell(f"{hero.name} has no mastery now.", "train.reset")
    shields = [it for it in hero.hands if it.kind == "offhand"]
    for spoil in [*filter(None, [hero.armor]), *shields]:
        if heroes.is_overloaded(play, hero):
            team.loose.append(team.take(spoil.number))


def _attune(play: Play, hero: Hero, picks: list[str]) -> None:
    for pick in picks:
        mastery, _, school = pick.partition(":")
        if school:
            hero.schools[mastery] = school
        elif pick in hero.attuned:
            continue
        elif heroes.can_hold(play, hero, [*hero.attuned, pick]):
            hero.attuned.append(pick)
        else:
            play.tell(
                f"{hero.name} has no room or mastery for {pick} any more.", "equip.spell-mastery"
            )
            continue
        play.tell(f"{hero.name} attunes {school or pick}.", "lock.attune")
