import lanista
from lanista_cli import flags
from lanista_cli.output import say, say_json


def games(as_json: flags.Json = False) -> None:
    """List the games and their setups."""
    loaded = [lanista.load(game) for game in lanista.games()]
    if as_json:
        say_json([{"id": it.id, "title": it.title, "setups": it.setups} for it in loaded])
        return
    for game in loaded:
        say(f"{game.id}: {game.title}")
        for name, description in game.setups.items():
            say(f"  --setup {name:<{max(map(len, game.setups))}}  {description}")
