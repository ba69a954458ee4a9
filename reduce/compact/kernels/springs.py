"""Kernel: lines on one axis that push each other apart, until the strain on them is even."""

from __future__ import annotations

from minewire.core.kernels.declarations import Small, exported, without_lock

#: A line keeps this share of its speed, by which a push travels far in few steps.
_MOMENTUM = 0.85
#: No line moves by more sites in a step, and no gap counts as smaller. Both keep the steps stable.
_MOST_SPEED, _LEAST_GAP = 0.5, 2.0


class Line:
    """Something that moves as one, between two bounds."""

    place: float
    lowest: float
    highest: float
    speed: float
    #: The sum of the forces on it, and how fast that changes as it moves.
    force: float
    stiffness: float

    def __init__(self, place: float, lowest: float, highest: float) -> None:
        self.place, self.lowest, self.highest = place, lowest, highest
        self.speed = self.force = self.stiffness = 0.0


class Springs:
    """Lines, and springs between them. A spring's force is its strength over its length cubed."""

    lines: list[Line]
    #: For each spring: its lower line, its upper one, and its strength.
    lower: list[Small]
    upper: list[Small]
    strengths: list[Small]

    @exported
    def __init__(
        self,
        lines: list[list[float]],
        lower: list[Small],
        upper: list[Small],
        strengths: list[Small],
    ) -> None:
        """Each line is given by its place and its bounds."""
        self.lines = [Line(place, lowest, highest) for place, lowest, highest in lines]
        self.lower, self.upper, self.strengths = lower, upper, strengths

    @without_lock
    def relax(self, steps: int) -> None:
        """Move all lines so many times towards the balance of their forces."""
        for _ in range(steps):
            for spring in range(len(self.lower)):
                lower, upper = self.lines[self.lower[spring]], self.lines[self.upper[spring]]
                nearness = 1 / max(upper.place - lower.place, _LEAST_GAP)
                force = self.strengths[spring] * nearness * nearness * nearness
                lower.force, upper.force = lower.force - force, upper.force + force
                lower.stiffness += 3 * force * nearness
                upper.stiffness += 3 * force * nearness
            for line in self.lines:
                if line.stiffness > 0:
                    speed = _MOMENTUM * line.speed + line.force / (2 * line.stiffness)
                    line.speed = min(max(speed, -_MOST_SPEED), _MOST_SPEED)
                    line.place = min(max(line.place + line.speed, line.lowest), line.highest)
                line.force = line.stiffness = 0.0

    @exported
    def keep_apart(self, lower: list[Small], upper: list[Small], gaps: list[Small]) -> None:
        """Raise upper lines until each pair has its gap. Pairs must come from the lowest on."""
        for pair in range(len(lower)):
            line = self.lines[upper[pair]]
            line.place = max(line.place, self.lines[lower[pair]].place + gaps[pair])

    @exported
    def places(self) -> list[float]:
        """The place of each line."""
        return [line.place for line in self.lines]
