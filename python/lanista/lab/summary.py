"""The totals of a run of matches."""

import math
from dataclasses import dataclass, field
from statistics import NormalDist

Z = NormalDist().inv_cdf(0.975)


@dataclass(frozen=True, kw_only=True)
class Summary:
    game: str
    agents: list[str]
    seats: list[str]
    seed: int
    matches: int
    wins: list[int]
    """For each agent, in the order given."""
    seat_wins: list[int]
    first_wins: int
    """Matches won by the side that had the first turn."""
    draws: int
    capped: int
    """Matches that a limit ended. They are not among the draws."""
    decisions: int
    """Choices among two or more actions, in all."""
    rounds: int
    """In all."""
    endings: dict[str, int]
    """Matches by the id of the rule that ended them."""
    loops: dict[str, int]
    """Capped matches by the card whose ability would not stop."""
    digest: str
    """A hash of every match's result and length, in order."""
    seconds: float = field(compare=False)

    def interval(self, count: int) -> tuple[float, float]:
        """The 95% Wilson interval for the rate of something that happened in `count` matches."""
        return wilson(count, self.matches)


def blind_spots(summary: Summary) -> list[str]:
    """What would make any card look fair in these matches, in words."""
    found = []
    if summary.draws + summary.capped > summary.matches / 5:
        found.append("So many matches have no winner that no card can be called fair.")
    if len(set(summary.agents)) > 1 and max(summary.wins) > 2 * min(summary.wins):
        found.append(
            "One agent wins so often that no card can be called fair. Give a single agent."
        )
    return found


def share_interval(count: int, total: float, squares: float) -> tuple[float, float]:
    """95%, for the mean of `count` shares, from their sum and the sum of their squares.

    It is Agresti and Coull's: as if about two more were won and two lost.
    """
    size = count + Z**2
    centre = (total + Z**2 / 2) / size
    reach = Z * math.sqrt(((squares + Z**2 / 2) / size - centre**2) / size)
    return max(centre - reach, 0.0), min(centre + reach, 1.0)


def wilson(count: int, total: int) -> tuple[float, float]:
    if not total:
        return 0.0, 1.0
    size = total + Z**2
    centre = (count + Z**2 / 2) / size
    reach = Z * math.sqrt(count * (1 - count / total) + Z**2 / 4) / size
    return max(centre - reach, 0.0), min(centre + reach, 1.0)
