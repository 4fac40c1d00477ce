"""Prints the peak memory of long runs. Each is a process of its own. It needs Linux or macOS."""

import argparse
import os
import subprocess
import sys
import tempfile

SIZES = (100_000, 1_000_000)


def peak_megabytes(*arguments: str) -> float:
    with tempfile.TemporaryDirectory() as folder:
        command = [sys.executable, "-m", "lanista_cli", *arguments, "--out", folder]
        child = subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
        _, status, usage = os.wait4(child.pid, 0)
    if status:
        sys.exit(f"{' '.join(command)} failed")
    return usage.ru_maxrss * (1 if sys.platform == "darwin" else 1024) / 10**6


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("game", nargs="?", default="wizard-duel")
    parser.add_argument("--commands", nargs="+", default=["simulate", "balance"])
    arguments = parser.parse_args()
    for command in arguments.commands:
        for size in SIZES:
            peak = peak_megabytes(command, arguments.game, "--agents", "random", "-n", str(size))
            print(f"{command:<10}{size:>10,} matches{peak:>6.0f} MB", flush=True)


if __name__ == "__main__":
    main()
