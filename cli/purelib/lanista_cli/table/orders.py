"""What a player can do to a sitting, apart from playing."""

from pathlib import Path

import lanista
from lanista_cli.table import questions
from lanista_cli.table.session import Session

HELP = f"""{questions.HELP}
  undo         take back your last decision
  save [FILE]  keep the match in this file from now on
  seat S WHO   give a seat to human, easy, normal, hard or an agent
  log          all that has happened
  help         how to play
  quit         stop here; the match is saved"""


def obey(session: Session, line: str) -> str | None:
    """What came of it. `None` if the line is not one of these."""
    word, _, rest = line.strip().partition(" ")
    match word.lower(), rest.split():
        case "undo", []:
            session.undo()
            return "Taken back."
        case "save", []:
            return f"Saved in {session.keep()}."
        case "save", _:
            file = Path(rest.strip()).expanduser()
            if file.exists() and file != session.file:
                raise lanista.LanistaError(f"{file} is there already; give another name")
            session.save(file)
            return f"Saved in {file}."
        case "seat", [seat, name]:
            session.seat(seat.lower(), name)
            return f"Now {session.players}."
        case "seat", _:
            raise lanista.LanistaError(f"write it as: seat {session.match.game.seats[-1]} hard")
    return None
