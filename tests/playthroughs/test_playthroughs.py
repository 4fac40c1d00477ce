import json

import pytest

from playthroughs.record import file_of, names, record
from support import GAMES


@pytest.mark.parametrize(("game", "name"), [(game, it) for game in GAMES for it in names(game)])
def test_the_engine_says_what_it_said(game, name):
    then, now = json.loads(file_of(game).read_text()).get(name, {}), record(game, name)
    changed = [aspect for aspect in then | now if then.get(aspect) != now.get(aspect)]
    assert changed == [], "if that is meant, run `make playthroughs`"
