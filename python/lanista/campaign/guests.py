"""Teams of other saves that join an attempt, each applied exactly once (`save.shared-attempt`).

The host's save is the record, and is always written first. `reconcile` then brings each guest's
save into line with it, and can be run again after a crash at any point.
"""

from __future__ import annotations

from contextlib import closing
from pathlib import Path

from lanista.campaign import saves
from lanista.campaign.downtime import begin_downtime, downtime
from lanista.campaign.flow import Play, draw, step
from lanista.campaign.state import Team, Visit
from lanista.errors import LanistaError, SaveError

MOST_PLAYERS = 6
_RULE = "save.shared-attempt"


def invite(play: Play, home: Path, path: Path) -> None:
    state = play.state
    if path.resolve() == home:
        raise LanistaError(f"{path}: a team cannot join itself")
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
        try:
            _write_to_guest(visit, home)
        except SaveError as error:
            if visit.team:
                news = f"{visit.team.name} is kept here until its save can be reached: {error}"
                if (news, _RULE) not in state.log:
                    play.tell(news, _RULE)
                continue
            play.tell(f"A team could not join: {error}", _RULE)
        has_changed = True
        if visit.team is None and not visit.is_marked:
            del state.teams[1 + [it for it in state.visits if it.team is None].index(visit)]
        if visit.team or not visit.is_marked:
            state.visits.remove(visit)
    return has_changed


def _write_to_guest(visit: Visit, home: Path) -> None:
    """One that has played on before it could be marked never joined, and is left alone."""
    path = Path(visit.path)
    # The two saves may have been moved together.
    beside = home.with_name(path.name)
    if not path.is_file() and beside.is_file() and beside != home:
        path = beside
    with closing(saves.SaveFile(path)) as file:
        guest, content = file.read()
        is_ours = guest.away is not None and guest.away.attempt == visit.attempt
        is_waiting = guest.away is None and guest.decisions == visit.decisions
        if visit.team is None and (is_ours or is_waiting):
            guest.away = Visit(visit.attempt, str(home), visit.decisions)
            file.write(guest, content)
            visit.is_marked = True
        elif visit.team and is_ours:
            _give_back(Play(guest, content), visit.team)
            file.write(guest, content)


def _give_back(play: Play, team: Team) -> None:
    guest, has_played = play.state, team.time > play.team.time
    guest.teams, guest.away, guest.log = [team], None, []
    guest.decisions += 1
    if has_played:
        guest.agenda = [begin_downtime()]
        play.settle()


def absence(away: Visit) -> str:
    return f"This team is in an attempt with {away.path}: play that campaign until it is over."


@step
def leave(play: Play) -> None:
    """The guest goes on as it was before it joined, and the host's copy is never given back."""
    play.state.away = None
    play.then(downtime())
