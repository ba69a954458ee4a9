"""Showing things as pictures in Jupyter."""

from typing import Any


class Displayable:
    """Something that `minewire.render` can draw."""

    def _repr_mimebundle_(self, include: Any = None, exclude: Any = None) -> dict[str, str]:
        # A notebook asks the object itself for its picture, so this one import has to run upward.
        # Minewire never calls this method, and the test of the imports names the exception.
        from minewire.draw.picture import notebook_bundle

        return notebook_bundle(self)
