"""The source files by module name, found without the links in minewire/, which a zip lacks."""

from pathlib import Path

ROOT = Path(__file__).parents[2]
OUTSIDE = ("gadgets", "reduce", "verify")


def _modules():
    for folder in "minewire", *OUTSIDE:
        for path in sorted((ROOT / folder).rglob("*.py")):
            parts = path.relative_to(ROOT).with_suffix("").parts
            if folder in OUTSIDE:
                parts = ("minewire", *parts)
            elif parts[1] in OUTSIDE:
                continue
            yield ".".join(parts).removesuffix(".__init__"), path


MODULES = dict(_modules())
