"""The libraries that only an extra installs."""

import importlib

from lanista.errors import LanistaError


def need(extra: str, *modules: str) -> None:
    for module in modules:
        try:
            importlib.import_module(module)
        except ImportError as cause:
            advice = f'run `pip install ".[{extra}]"` in lanista\'s folder'
            raise LanistaError(f"this needs the `{extra}` extra ({cause}); {advice}") from None
