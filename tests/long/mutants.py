"""`make mutants`: do the tests catch a random sample of cargo-mutants' changes to a game's crate?

It works on a copy of the tree in `target/mutants`, with an engine of that one game. A mutant that
does not compile is passed over, and one that runs out of time or memory counts as caught.
"""

import argparse
import json
import os
import random
import re
import resource
import shutil
import subprocess
import sys
import time
from collections import Counter
from pathlib import Path

from long.weaving import SWITCH, mutant_of, woven

ROOT = Path(__file__).parents[2]
WORK = ROOT / "target/mutants"
TREE = WORK / "tree"
ENVIRONMENT = os.environ | {
    "CARGO_TARGET_DIR": str(WORK / "target"),
    "CARGO_PROFILE_RELEASE_LTO": "false",
    "CARGO_PROFILE_RELEASE_OPT_LEVEL": "2",
    "CARGO_PROFILE_RELEASE_CODEGEN_UNITS": "16",
    "CARGO_PROFILE_RELEASE_INCREMENTAL": "true",
    "PYO3_BUILD_EXTENSION_MODULE": "1",
    "PYO3_PYTHON": sys.executable,
    "PYTHONPATH": os.pathsep.join(str(TREE / it) for it in ("python", "cli/purelib", "tests")),
    "PYTEST_DISABLE_PLUGIN_AUTOLOAD": "1",
}
_UNSAMPLED = ["--exclude", "invariants.rs", "--exclude-re", "::(invariants|is_sound)\\b"]
"""These are checks themselves, which a sound engine never fails."""
_CASES = """
import pathlib, sys
from lanista.cases import cases_in
files = sorted(pathlib.Path("tests/cases", sys.argv[1]).glob("*.toml"))
sys.exit(any(case.run().failure for file in files for case in cases_in(file)))
"""


def suites(game, file="/rules/"):
    """In the order to try for a mutant of this file. No other test counts, to save time."""
    pytest = [sys.executable, "-m", "pytest", "-qx", "-p", "no:cacheprovider"]
    cases = {"cases": [sys.executable, "-c", _CASES, game]}
    playthroughs = {"playthroughs": [*pytest, "tests/playthroughs"]}
    # Playthroughs are quicker, but a rule that only they guard needs a case.
    return cases | playthroughs if re.search("/(rules|ability)/", file) else playthroughs | cases


def write(file, text):
    """Only if it differs, so that cargo builds no more than it must."""
    if not (TREE / file).is_file() or (TREE / file).read_text() != text:
        (TREE / file).parent.mkdir(parents=True, exist_ok=True)
        (TREE / file).write_text(text)


def copy_tree(game):
    """Returns the text of each file of the game's crate."""
    for folder in ("python", "cli", "tests"):
        shutil.rmtree(TREE / folder, ignore_errors=True)
        shutil.copytree(ROOT / folder, TREE / folder, ignore=shutil.ignore_patterns("*.so"))
    files = [*ROOT.glob("Cargo.*"), ROOT / "pyproject.toml", *ROOT.glob("rust/**/*.*")]
    texts = {str(it.relative_to(ROOT)): it.read_text() for it in files}
    others = [it.name for it in ROOT.glob("rust/games/*") if (it / "Cargo.toml").is_file()]
    names = "|".join(f"lanista.{it.replace('-', '.')}" for it in others if it != game)
    for registry in ("rust/games/Cargo.toml", "rust/games/src/lib.rs"):
        texts[registry] = re.sub(f"(?m)^.*({names}).*\n", "", texts[registry])
    for file, text in texts.items():
        write(file, text)
    return {file: it for file, it in texts.items() if file.startswith(f"rust/games/{game}/src")}


def cargo(*arguments):
    command = ["cargo", *arguments]
    return subprocess.run(command, cwd=TREE, env=ENVIRONMENT, capture_output=True, text=True)


def build():
    if cargo("build", "--release", "-p", "lanista-bindings").returncode:
        return False
    (library,) = (WORK / "target/release").glob("lib_engine.[sd][oy]*")
    shutil.copy(library, TREE / "python/lanista/_engine.abi3.so")
    return True


def weave(game, sources, mutants):
    """Writes these mutants into the crate, and returns those of them that compile."""
    while True:
        arms = {}
        for file, text in sources.items():
            text, lines = woven(text, [it for it in mutants if it.file == file])
            write(file, text + _switch_for(file))
            arms |= {(file, line): mutant for mutant, own in lines.items() for line in own}
        done = cargo("check", "-p", f"lanista-{game}", "--message-format=short")
        if not done.returncode:
            return mutants
        errors = re.findall(r"(?m)^(.*?):(\d+):\d+: error", done.stderr)
        if not (broken := {arms.get((file, int(line))) for file, line in errors} - {None}):
            sys.exit(done.stderr)
        mutants = [it for it in mutants if it not in broken]


def passes(command, number, seconds):
    def limit():
        resource.setrlimit(resource.RLIMIT_AS, (6 * 2**30,) * 2)

    environment = ENVIRONMENT | ({} if number is None else {"LANISTA_MUTANT": str(number)})
    options = {"cwd": TREE, "env": environment, "capture_output": True, "preexec_fn": limit}
    return not subprocess.run(command, timeout=seconds, **options).returncode


def verdict_on(game, mutant, limits):
    for suite, command in suites(game, mutant.file).items():
        try:
            if not passes(command, mutant.number, limits[suite]):
                return suite
        except subprocess.TimeoutExpired:
            return "timeout"
    return "MISSED"


def time_limits(game):
    """From a run with no mutant, which must pass."""
    limits = {}
    for suite, command in suites(game).items():
        began = time.monotonic()
        if not passes(command, None, None):
            sys.exit(f"{game}: {suite} fail with no mutant, in {TREE}")
        limits[suite] = 10 + 4 * (time.monotonic() - began)
    return limits


def sample(game, sources, seed, count):
    """The first `count` of a shuffle that compile. Those that can be are left woven in."""
    done = cargo("mutants", "--list", "--json", "-p", f"lanista-{game}", *_UNSAMPLED)
    listed = json.loads(done.stdout or sys.exit(done.stderr))
    random.Random(seed).shuffle(listed)
    drawn = [mutant_of(at, it, sources[it["file"]]) for at, it in enumerate(listed[: 2 * count])]
    viable, chosen = weave(game, sources, [it for it in drawn if it.body]), []
    weave(game, sources, [])
    for mutant in drawn:
        if len(chosen) == count:
            break
        if not mutant.body:
            write(mutant.file, mutant.applied(sources[mutant.file]))
            viable += [mutant] * (not cargo("check", "-p", f"lanista-{game}").returncode)
            write(mutant.file, sources[mutant.file])
        chosen += [mutant] * (mutant in viable)
    print(f"{game}: {len(chosen)} of {len(listed):,} mutants, seed {seed}", flush=True)
    weave(game, sources, [it for it in chosen if it.body])
    return sorted(chosen, key=lambda it: not it.body)


def try_game(game, seed, count):
    sources = copy_tree(game)
    mutants, verdicts = sample(game, sources, seed, count), Counter()
    if not build():
        sys.exit(f"{game} does not build with its mutants, in {TREE}")
    limits, with_switches = time_limits(game), {it: (TREE / it).read_text() for it in sources}
    for mutant in mutants:
        is_built = True
        if not mutant.body:
            write(mutant.file, mutant.applied(sources[mutant.file]) + _switch_for(mutant.file))
            is_built = build()
            write(mutant.file, with_switches[mutant.file])
        verdict = verdict_on(game, mutant, limits) if is_built else "not built"
        verdicts[verdict] += 1
        print(f"  {verdict}: {mutant.name}", flush=True)
    tried = verdicts.total() - verdicts["not built"]
    print(f"{game}: {tried - verdicts['MISSED']} of {tried} caught: {dict(verdicts)}", flush=True)
    return verdicts["MISSED"] <= tried / 10


def _switch_for(file):
    return SWITCH * file.endswith("src/lib.rs")


def main():
    games = sorted(it.parent.name for it in ROOT.glob("rust/games/*/Cargo.toml"))
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("games", nargs="*", default=games)
    parser.add_argument("--seed", type=int, default=random.randrange(10**6))
    parser.add_argument("--count", type=int, default=60)
    given = parser.parse_args()
    passed = [try_game(game, given.seed, given.count) for game in given.games]
    sys.exit(not all(passed))


if __name__ == "__main__":
    main()
