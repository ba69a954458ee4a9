"""Telling a gadget file from other text, without loading the gadgets."""

import re

GADGET_FORMAT = "minewire-gadget"
_HEADER = re.compile(rf"(?:[^\S\n]*(?:#.*)?\n)*[^\S\n]*{GADGET_FORMAT}", re.IGNORECASE)


def is_gadget_file(text: str) -> bool:
    """Whether a text opens as a gadget file does."""
    return bool(_HEADER.match(text[:100_000]))
