"""Save files: checked on the way in, replaced whole, and open in one place at a time."""

from __future__ import annotations

import hashlib
import json
import os
from dataclasses import dataclass
from pathlib import Path

import filelock
import platformdirs
from pydantic import ConfigDict, TypeAdapter, ValidationError

from lanista import _engine
from lanista._files import read_text, write_whole
from lanista.campaign import content as contents
from lanista.campaign.content import Changes, Content
from lanista.campaign.flow import STEPS
from lanista.campaign.state import State, Team
from lanista.content import campaign_settings as settings
from lanista.errors import ContentError, LanistaError, SaveError

FORMAT = "lanista-campaign"
VERSION = 1


@dataclass(slots=True)
class _Body:
    __pydantic_config__ = ConfigDict(extra="forbid")

    content: Changes
    state: State


_BODY = TypeAdapter(_Body)


def folder() -> Path:
    """Where saves go unless a path is given."""
    return platformdirs.user_data_path("lanista") / "campaigns"


def _checksum(body: object) -> str:
    return hashlib.sha256(json.dumps(body, separators=(",", ":")).encode()).hexdigest()


def dump(state: State, content: Content) -> bytes:
    body = _BODY.dump_python(_Body(content.changes, state), mode="json")
    head = {
        "format": FORMAT,
        "version": VERSION,
        "lanista": _engine.VERSION,
        "checksum": _checksum(body),
    }
    return json.dumps(head | body).encode() + b"\n"


def read(path: Path) -> tuple[State, Content]:
    """`save.checked`"""
    text, earlier = read_text(path, SaveError), backup_of(path)

    def damaged(why: str) -> SaveError:
        advice = (
            f" The last good save is {earlier}: copy it over this one to go on." * earlier.is_file()
        )
        return SaveError(f"{path}: this save is damaged: {why}.{advice}")

    try:
        data = json.loads(text)
    except (ValueError, RecursionError):
        is_ours = (
            f'{{"format": "{FORMAT}"'.startswith(text[: len(FORMAT) + 13]) or earlier.is_file()
        )
        raise (
            damaged("it is cut short or garbled")
            if is_ours
            else SaveError(f"{path}: this is not a campaign's save")
        ) from None
    if not isinstance(data, dict) or data.get("format") != FORMAT:
        raise SaveError(f"{path}: this is not a campaign's save")
    if data.get("version") != VERSION:
        raise SaveError(
            f"{path}: this save is format {data.get('version')!r}, "
            f"and this lanista reads {VERSION}: it needs a newer lanista"
        )
    body = {key: data.get(key) for key in ("content", "state")}
    if data.get("checksum") != _checksum(body):
        raise damaged("its checksum does not match")
    try:
        saved = _BODY.validate_python(body)
        content = contents.restore(saved.content)
        _check(saved.state, content)
    except ValidationError as error:
        fault = error.errors()[0]
        raise damaged(f"{'.'.join(map(str, fault['loc']))}: {fault['msg']}") from None
    except ContentError as error:
        raise SaveError(f"{path}: this save does not match its content: {error}") from None
    return saved.state, content


def _check(state: State, content: Content) -> None:
    if strange := [name for name, _ in state.agenda if name not in STEPS] or ["nothing"] * (
        not state.agenda
    ):
        raise ContentError(f"it is in the middle of {strange[0]}, which is no step of a campaign")
    for team in (*state.teams, *state.acquaintances):
        check_team(team, content)


def check_team(team: Team, content: Content) -> None:
    """That every card that it names is there. Options that it lacks take their defaults."""
    team.settings = settings.read(
        {rule: it for rule, it in team.settings.items() if rule in settings.SETTINGS}
    )
    tables, cards = content.tables, content.cards
    known = {
        *(card for kind in cards.values() for card in kind),
        *(it for own in tables.schools.values() for it in own),
    }
    spoils = (
        *team.loose,
        *team.vault,
        *team.library,
        *(it for hero in team.heroes for it in hero.gear),
    )
    names = [
        *(spoil.card for spoil in spoils if spoil.kind != "recipe"),
        *(
            card
            for hero in team.heroes
            for card in (*hero.attuned, *(f"{it}-mastery" for it in hero.classes))
        ),
    ]
    missing = [name for name in names if name not in known]
    missing += [hero.species for hero in team.heroes if hero.species not in tables.species]
    missing += [name for name in team.cups if name not in tables.cups]
    missing += [name for name, _ in team.sidequests if name not in tables.sidequests]
    if missing:
        raise ContentError(f"{team.name} has `{missing[0]}`, and the content has no such thing")


def backup_of(path: Path) -> Path:
    return path.with_name(f"{path.name}.bak")


class SaveFile:
    """A save that this process alone may write, until it is closed."""

    def __init__(self, path: Path) -> None:
        self.path = Path(os.path.realpath(path))
        if not self.path.parent.is_dir():
            raise SaveError(f"cannot open {path}: there is no folder {path.parent}")
        self._last: bytes | None = None
        self._lock = filelock.FileLock(
            self.path.with_name(f".{self.path.name}.lock"), timeout=0, thread_local=False
        )
        try:
            self._lock.acquire()
        except filelock.Timeout:
            raise SaveError(f"{path} is open in another lanista: close that one first") from None
        except OSError as cause:
            raise SaveError(f"cannot open {path}: {cause.strerror}") from None

    def read(self) -> tuple[State, Content]:
        state, content = read(self.path)
        self._last = dump(state, content)
        return state, content

    def write(self, state: State, content: Content) -> None:
        """The one before it is kept beside it (`save.every-decision`)."""
        data = dump(state, content)
        if data == self._last:
            return
        try:
            if self._last is not None:
                write_whole(backup_of(self.path), self._last)
            write_whole(self.path, data)
        except LanistaError as error:
            raise SaveError(f"{error}. The save is as it was before.") from None
        self._last = data

    def close(self) -> None:
        self._lock.release(force=True)
