"""`make fuzz`: atheris on one of our parsers, guided by the coverage of both Rust and Python.

Each kind of failure is kept once, in `target/fuzz/TARGET/findings`, and the run goes on.
`fuzz_targets.py` writes the first inputs, and runs one again.
"""

import argparse
import ctypes
import json
import os
import random
import re
import sys
import traceback
import warnings
import zlib
from functools import cache
from pathlib import Path

import atheris

MEGABYTES, SECONDS_AN_INPUT = 2048, 30


def mutate_text(text):
    data = text.encode(errors="replace")
    return atheris.Mutate(data, len(data) + 8).decode(errors="replace")


def mutate(data, most, seed):
    from edits import edit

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
    from lanista import LanistaError

    if isinstance(error, LanistaError):
        return re.sub(r"\d+", "N", str(error))[-200:] if "bug in lanista" in str(error) else None
    frame = traceback.extract_tb(error.__traceback__)[-1]
    return f"{type(error).__name__} at {Path(frame.filename).name}:{frame.lineno}"


@cache
def loaded_target(name):
    """The engine's counters call into libFuzzer, which is not there until fuzzing has begun."""
    ctypes.CDLL(sys.modules["atheris.core_with_libfuzzer"].__file__, ctypes.RTLD_GLOBAL)
    with atheris.instrument_imports(include=["lanista"]):
        from long.fuzz_targets import TARGETS

    return TARGETS[name]()


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("target")
    parser.add_argument("--seconds", type=int, default=300)
    given = parser.parse_args()
    corpus, findings = (Path("target/fuzz", given.target, it) for it in ("corpus", "findings"))

    def run(data):
        target = loaded_target(given.target)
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
        "max_len": 2**18,
        "artifact_prefix": f"{findings}/",
        "print_final_stats": 1,
    }
    arguments = [sys.argv[0], str(corpus), *(f"-{flag}={it}" for flag, it in flags.items())]
    warnings.simplefilter("ignore")
    findings.mkdir(parents=True, exist_ok=True)
    atheris.Setup(arguments, run, custom_mutator=mutate)
    atheris.Fuzz()


if __name__ == "__main__":
    try:
        main()
    except Exception:
        traceback.print_exc()
        os._exit(1)  # Once atheris has a mutator, an ordinary exit hangs.
