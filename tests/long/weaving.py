"""Many of cargo-mutants' mutants in one build, each behind a switch. A build for each takes hours.

A function's body becomes a `match` on the variable `LANISTA_MUTANT`, with an arm for each mutant.
"""

import re
from dataclasses import dataclass
from itertools import groupby

SWITCH = """
#[allow(dead_code)]
fn mutant() -> usize {
    static NUMBER: std::sync::LazyLock<usize> = std::sync::LazyLock::new(|| {
        std::env::var("LANISTA_MUTANT").map_or(usize::MAX, |it| it.parse().unwrap())
    });
    *NUMBER
}
"""


@dataclass(frozen=True)
class Mutant:
    number: int
    name: str
    file: str
    span: tuple[int, int]
    replacement: str
    body: tuple[int, int] | None
    """Of its function, with the braces. `None` if it cannot be woven, and needs its own build."""

    def applied(self, text, start=0, end=None):
        return f"{text[start : self.span[0]]} {self.replacement} {text[self.span[1] : end]}"


def _offsets(text, span):
    lines = text.splitlines(keepends=True)
    ends = (span["start"], span["end"])
    return tuple(sum(map(len, lines[: it["line"] - 1])) + it["column"] - 1 for it in ends)


def _body(text, function):
    start, end = _offsets(text, function["span"])
    head = re.search(r"^ *(?:pub(?:\(.*?\))? )?(const )?fn ", text[start:end], re.MULTILINE)
    # Each arm would have its own type for `impl Trait`, and a constant cannot read the switch.
    if not head or head[1] or "impl " in function["return_type"]:
        return None
    start += head.end()
    braces = (at for at in range(start, end) if text[at] == "{")
    # An argument may be a pattern with braces.
    opening = next(at for at in braces if text.count("(", start, at) == text.count(")", start, at))
    return None if re.search(r"\bfn \w", text[opening:end]) else (opening, end)


def mutant_of(number, listed, text):
    """From an entry of `cargo mutants --list --json`, and the text of its file."""
    body = listed["function"] and _body(text, listed["function"])
    span = _offsets(text, listed["span"])
    is_inside = body and body[0] <= span[0]
    name, file, replacement = (listed[key] for key in ("name", "file", "replacement"))
    return Mutant(number, name, file, span, replacement, body if is_inside else None)


def woven(text, mutants):
    """A file with these mutants in it, and the lines of each one's arm."""
    out, done, lines = "", 0, {}
    for (start, end), alike in groupby(sorted(mutants, key=lambda it: it.body), lambda it: it.body):
        out += text[done:start] + "{ match crate::mutant() {\n"
        for mutant in alike:
            first = out.count("\n") + 1
            out += f"{mutant.number} => {mutant.applied(text, start, end)}\n"
            lines[mutant] = range(first, out.count("\n") + 1)
        out, done = out + f"_ => {text[start:end]} }} }}", end
    return out + text[done:], lines
