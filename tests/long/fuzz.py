"""`make fuzz`: atheris on one of our parsers, guided by the coverage of both Rust and Python.

Each kind of failure is kept once, in `target/fuzz/TARGET/findings`, and the run goes on. With a
FILE, that one input is run, and any traceback is shown.
"""

import argparse
import json
import os
import random
import re
import sys
import traceback
import warnings
import zlib
from pathlib import Path

import atheris

# The engine's counters call into libFuzzer, so its symbols must be there for the engine to load.
sys.setdlopenflags(os.RTLD_NOW | os.RTLD_GLOBAL)
import atheris.core_with_libfuzzer  # noqa: E402

sys.setdlopenflags(os.RTLD_NOW)
with atheris.instrument_imports(include=["lanista"]):
    import lanista
    from edits import edit
    from long.fuzz_targets import TARGETS

MEGABYTES, SECONDS_AN_INPUT = 2048, 10


def mutate_text(text):
    data = text.encode(errors="replace")
    return atheris.Mutate(data, len(data) + 8).decode(errors="replace")


def mutate_json(data, most, seed):
    rng = random.Random(seed)
    try:
        value = json.loads(data)
        if rng.random() < 0.9:
            edit(value, rng, mutate_text)
            return json.dumps(value).encode()[:most]
    except (ValueError, TypeError, IndexError, RecursionError):
        pass
    return atheris.Mutate(data, min(len(data) + 64, most))


def kind_of(error):
    """`None` for a plain refusal. A caught panic is still a failure."""
    if isinstance(error, lanista.LanistaError):
        return re.sub(r"\d+", "N", str(error))[-200:] if "bug in lanista" in str(error) else None
    frame = traceback.extract_tb(error.__traceback__)[-1]
    return f"{type(error).__name__} at {Path(frame.filename).name}:{frame.lineno}"


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("target", choices=TARGETS)
    parser.add_argument("file", nargs="?", type=Path)
    parser.add_argument("--seconds", type=int, default=300)
    given = parser.parse_args()
    warnings.simplefilter("ignore", lanista.ContentWarning)
    target = TARGETS[given.target]()
    if given.file:
        return target.run(given.file.read_bytes())
    corpus, findings = (Path("target/fuzz", given.target, it) for it in ("corpus", "findings"))
    for folder in (corpus, findings):
        folder.mkdir(parents=True, exist_ok=True)
    for number, seed in enumerate(target.seeds()):
        (corpus / f"seed-{number}").write_bytes(seed)

    def run(data):
        try:
            target.run(data)
        except (KeyboardInterrupt, SystemExit):
            raise
        except BaseException as error:  # A panic that gets out is no `Exception`.
            if kind := kind_of(error):
                file = findings / f"{zlib.crc32(kind.encode(errors='replace')):08x}"
                if not file.exists():
                    file.write_bytes(data)
                    print(f"FINDING {file}: {kind!a}", flush=True)

    flags = {
        "max_total_time": given.seconds,
        "timeout": SECONDS_AN_INPUT,
        "rss_limit_mb": MEGABYTES,
        "max_len": 2**18 if target.has_json else 4096,
        "artifact_prefix": f"{findings}/",
        "print_final_stats": 1,
        "verbosity": 0,
    }
    arguments = [sys.argv[0], str(corpus), *(f"-{flag}={it}" for flag, it in flags.items())]
    atheris.Setup(arguments, run, **({"custom_mutator": mutate_json} if target.has_json else {}))
    return atheris.Fuzz()


if __name__ == "__main__":
    main()
