"""Taking rolls from a real table, a line at a time."""

import random
import re
from collections.abc import Callable

import lanista


class Rolling:
    """`attempt` is tried with more and more dice, until it has enough."""

    def __init__(self, attempt: Callable[[list[int]], None]) -> None:
        self._attempt, self._rolled = attempt, list[int]()
        self.needed = self._try([])

    def _try(self, rolled: list[int]) -> lanista.DiceNeeded | None:
        try:
            self._attempt(rolled)
        except lanista.DiceNeeded as needed:
            return needed
        return None

    @property
    def request(self) -> str:
        needed = self.needed
        assert needed
        dice = "a die" if needed.count == 1 else f"{needed.count} dice"
        if not needed.faces:
            dice = f"a D{needed.sides}" if needed.count == 1 else f"{needed.count} D{needed.sides}"
        faces = ", ".join(f"{number} {face}" for number, face in enumerate(needed.faces, 1))
        return f"Roll {dice} for {needed.purpose}." + f" The faces: {faces}." * bool(faces)

    def give(self, line: str) -> None:
        """Numbers or the names of faces. With none they are rolled. A bad line changes nothing."""
        needed = self.needed
        assert needed
        words = re.findall(r"[^\s,]+", line.lower())
        if len(words) > needed.count:
            raise lanista.LanistaError(
                f"that is {len(words)} dice, and this roll has {needed.count}"
            )
        dice = [_face(word, needed) for word in words]
        rolled = self._rolled + (dice or random.choices(range(1, needed.sides + 1), k=needed.count))
        self.needed, self._rolled = self._try(rolled), rolled


def _face(word: str, needed: lanista.DiceNeeded) -> int:
    if word in map(str, range(1, needed.sides + 1)):
        return int(word)
    if len(named := {it for it in needed.faces if it.startswith(word)}) == 1:
        return needed.faces.index(named.pop()) + 1
    names = "".join(f", or {it}" for it in dict.fromkeys(needed.faces))
    raise lanista.LanistaError(
        f"`{word[:20]}` is no face of this die: give 1 to {needed.sides}{names}"
    )
