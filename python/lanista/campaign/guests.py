"""Teams of other saves that join an attempt, each applied exactly once (`save.shared-attempt`).

The host's save is the record, and is always written first. `reconcile` then brings each guest's
save into line with it, and can be run again after a crash at any point.
"""

from __future__ import annotations

from contextlib import closing
from pathlib import Path

from lanista.campaign import saves
from lanista.campaign.downtime import begin_downtime, downtime
from lanista.campaign.flow import Play, draw
from lanista.campaign.state import State, Visit
from lanista.errors import LanistaError

MOST_PLAYERS = 6


def invite(play: Play, home: Path, path: Path) -> None:
    state = play.state
    with closing(saves.SaveFile(path)) as file:
        guest, content = file.read()
    if any(visit.path == str(file.path) for visit in state.visits):
        return
    team = guest.teams[0]
    if guest.away or guest.visits:
        raise LanistaError(f"{path}: {team.name} is in another attempt")
    for name, one in ((home, state), (path, guest)):
        if one.agenda != [downtime()]:
            raise LanistaError(
                f"{name}: teams join at the main menu of a downtime, and this one is elsewhere"
            )
    if content.changes != play.content.changes:
        raise LanistaError(f"{path}: {team.name} is played with other content")
    if twice := set(team.players) & set(play.players()):
        raise LanistaError(
            f"{path}: both teams have a player called {min(twice)}; each needs a name of its own"
        )
    if len(team.players) + len(play.players()) > MOST_PLAYERS:
        raise LanistaError(f"{path}: an attempt has at most {MOST_PLAYERS} players")
    attempt = f"{draw(state.seed, str(home), state.decisions):016x}"
    state.visits.append(Visit(attempt, str(file.path), guest.decisions))
    state.teams.append(team)


def reconcile(play: Play, home: Path) -> bool:
    """Marks each guest as away, or gives it back. Says whether that changed the host's state."""
    state, has_changed = play.state, False
    for visit in list(state.visits):
        if visit.is_marked and visit.team is None:
            continue
        has_changed = True
        with closing(saves.SaveFile(Path(visit.path))) as file:
            guest, content = file.read()
            is_ours = guest.away is not None and guest.away.attempt == visit.attempt
            if visit.team is None and (
                is_ours or (guest.away is None and guest.decisions == visit.decisions)
            ):
                guest.away = Visit(visit.attempt, str(home), visit.decisions)
                file.write(guest, content)
                visit.is_marked = True
                continue
            if visit.team is None:
                # It played on before it could be marked, so it never joined.
                del state.teams[1 + [it for it in state.visits if it.team is None].index(visit)]
            elif is_ours:
                _give_back(guest, visit, Play(guest, content))
                file.write(guest, content)
        state.visits.remove(visit)
    return has_changed


def _give_back(guest: State, visit: Visit, play: Play) -> None:
    assert visit.team
    has_played = visit.team.time > guest.teams[0].time
    guest.teams, guest.away, guest.log = [visit.team], None, []
    guest.decisions += 1
    if has_played:
        guest.agenda = [begin_downtime()]
        play.settle()
