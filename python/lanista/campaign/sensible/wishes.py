"""How the parts of the policy answer: each names what it would like, the best first."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping
from typing import TypeAlias

from lanista.campaign.flow import Choice, Play
from lanista.campaign.state import Team

Offer: TypeAlias = Mapping[str, Choice]
"""The choices by their text, in the order offered."""
Wishes: TypeAlias = Callable[[Play, Offer], Iterator[str]]
"""The first wish that is on offer is taken, so none has to be checked against the rules."""


def subject(offer: Offer) -> str:
    """The hero whom a menu is about: the second word of its choices."""
    return next((text.split(" ")[1] for text in offer if " " in text), "")


def asked_team(play: Play) -> Team:
    player = play.ask.player if play.ask else ""
    return next((it for it in play.state.teams if player in it.players), play.team)
