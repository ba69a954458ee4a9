"""Kernel: the compactor's moves. It lays a wire anew, or one or two nodes and their wires' ends."""

from __future__ import annotations

from minewire.core.kernels.declarations import exported, without_lock
from minewire.reduce.chance import HUGE, Chance
from minewire.reduce.compact.chooser import Chooser, LooseEnd
from minewire.reduce.compact.floor import Body, Floor, Joint, Node
from minewire.reduce.compact.forms import SKETCH
from minewire.reduce.compact.tracer import Tracer

#: The work that a move counts for before it has searched at all.
_MOVE_WORK = 5
#: Two nodes move together if their ports are at most so many sites and pieces of wire apart.
_NEAR = 8
#: The anchors that the second of two nodes tries.
_SECOND_TRIES = 3
#: A move lifts up to so many sites of each wire; now and then four times as many.
_STRETCH = 16


class Shuffler:
    """The annealing of the bodies on a floor."""

    floor: Floor
    tracer: Tracer
    chooser: Chooser
    chance: Chance
    nodes: list[Node]
    temperature: float
    #: The bodies that were at fault at the last survey or since, less those seen to be right.
    faults: list[Body]
    #: The move in hand: the loose ends of its first and second body, and the last node laid.
    ends: list[LooseEnd]
    other_ends: list[LooseEnd]
    newest: Body
    #: The sites that it lifts of every wire besides a random stretch, and the most that any may.
    sweep: int
    widest: int

    @exported
    def __init__(self, tracer: Tracer, nodes: list[Node], chance: Chance) -> None:
        self.floor, self.tracer, self.nodes, self.chance = tracer.floor, tracer, nodes, chance
        self.chooser, self.faults = Chooser(tracer, chance), []
        self.ends = [LooseEnd() for _ in range(4)]
        self.other_ends = [LooseEnd() for _ in range(4)]

    @exported
    def set_costs(self, overlap: int, misfit: int, patience: int, widest: int) -> None:
        """Set what faults cost besides their tolls, and how far a move may go to mend them."""
        self.floor.overlap_cost, self.floor.misfit_cost = overlap, misfit
        self.tracer.patience, self.widest = patience, widest

    @exported
    def survey(self, rise: int, kept: int) -> int:
        """Count the faults and raise their tolls; other sites keep `kept` 256ths of theirs."""
        self.faults.clear()
        if kept < 256:
            self.floor.forgive(kept)
        for body in self.floor.bodies:
            if body.is_laid and body.node is not None and body.node.is_bend and body.is_real():
                body.node = None
            if body.is_laid and self.floor.has_fault(body, rise):
                self.faults.append(body)
        return len(self.faults)

    @exported
    def review(self, rise: int) -> int:
        """Like a survey, but only of the listed faults. So it may miss one of two that overlap."""
        kept = 0
        for body in self.faults:
            body.is_reviewed = False
        for body in self.faults:
            if body.is_laid and not body.is_reviewed and self.floor.has_fault(body, rise):
                self.faults[kept], body.is_reviewed = body, True
                kept += 1
        while len(self.faults) > kept:
            self.faults.pop()
        return kept

    @without_lock
    def improve(self, work: int, share: int, temperature: float) -> None:
        """Spend `work` on moves, `share` in 100 of them at faults.

        With a share of 100, stop once those are mended.
        """
        chance, tracer = self.chance, self.tracer
        tracer.work, self.temperature = 0, temperature
        while tracer.work < work and (len(self.faults) or share < 100):
            tracer.work += _MOVE_WORK
            if len(self.faults) and chance.below(100) < share:
                self._tackle(chance.below(len(self.faults)))
            else:
                body = self.nodes[chance.below(len(self.nodes))].body
                self._disturb(self._wander(body, 0 if chance.below(3) else chance.below(6)))

    def _tackle(self, index: int) -> None:
        """Make a random move at one of the faults, or strike it off if it is mended."""
        body = self.faults[index]
        if body.is_laid and self.floor.has_fault(body, 0):
            steps = self.chance.below(3)
            self._disturb(self._wander(body, steps * self.chance.below(3)))
            return
        self.faults[index] = self.faults[len(self.faults) - 1]
        self.faults.pop()

    def _wander(self, body: Body, steps: int) -> Body:
        """The body that so many steps along a random wire reach; a node ends the walk."""
        joint = body.joints[self.chance.below(body.ports)]
        for _ in range(steps):
            body = joint.mate.body
            if body.node is not None:
                break
            joint = body.onward(joint.mate)
        return body

    def _disturb(self, body: Body) -> None:
        """Lift a body and what is around it, and lay them anew unless that costs too much."""
        floor, chance = self.floor, self.chance
        allowed = floor.lift(body) + chance.tolerance(self.temperature)
        self.sweep = 0 if chance.below(4) else chance.below(self.widest)
        self.chooser.spread = 1 + self.sweep // 3
        other = self._partner(body) if chance.below(16) else None
        if other is not None:
            allowed += floor.lift(other)
        for port in range(body.ports):
            allowed += self._unravel(body.joints[port], self.ends[port], other)
        if body.node is None:
            turn = chance.below(2)
            first, second = self.ends[turn], self.ends[1 - turn]
            owes_window: bool = first.owes_window or second.owes_window or body.keeps_window
            allowed -= self.tracer.join(first.joint, second.joint, owes_window, allowed)
        elif other is None:
            allowed = self._replace(body, self.ends, allowed, 1)
        else:
            allowed = self._replace_both(body, other, allowed)
        if allowed < 0:
            floor.undo()
            return
        for added in floor.added:
            if added.node is not None:
                added.node.body = added
            if floor.has_fault(added, 0):
                self.faults.append(added)
            for port in range(added.ports):
                joint = added.joints[port]
                if joint.plug == SKETCH and joint.mate.plug != SKETCH:
                    self.faults.append(joint.mate.body)
        floor.keep()

    def _partner(self, body: Body) -> Body | None:
        """A node close by along a random wire of a node, unless all its wires lead there."""
        if body.node is None:
            return None
        other, shared = self._node_beyond(body.joints[self.chance.below(body.ports)]), 0
        for port in range(body.ports):
            shared += int(self._node_beyond(body.joints[port]) is other)
        return other if shared < body.ports else None

    def _node_beyond(self, joint: Joint) -> Body | None:
        """The node at the other end of a wire, unless that is long."""
        far = joint.mate
        for _ in range(_NEAR):
            if abs(far.row - joint.row) + abs(far.column - joint.column) > _NEAR:
                break
            if far.body.node is not None:
                return far.body
            far = far.body.onward(far).mate
        return None

    def _unravel(self, joint: Joint, end: LooseEnd, other: Body | None) -> int:
        """Lift a random stretch of the wire at a joint, and any sketch; return what they cost.

        A short wire to the `other` body is lifted whole.
        """
        length = self.chance.below(_STRETCH)
        length = self.sweep + (length if self.chance.below(10) else 4 * length)
        if other is not None and self._node_beyond(joint) is other:
            length = HUGE
        gain, end.owes_window = self.floor.misfit(joint, joint.mate), False
        body = joint.mate.body
        while body.node is None and body.is_laid and (length > 0 or joint.mate.plug == SKETCH):
            joint, length = body.onward(joint.mate), length - len(body.form.spine.offsets)
            gain += self.floor.lift(body) + self.floor.misfit(joint, joint.mate)
            end.owes_window = end.owes_window or body.keeps_window
            body = joint.mate.body
            self.tracer.work += 1
        end.joint, end.is_open = joint.mate, not body.is_laid
        return gain

    def _replace_both(self, first: Body, second: Body, allowed: int) -> int:
        """Like `_replace`, for two neighbours. The first's ends are loose already."""
        held = 0
        for port in range(first.ports):
            held += int(not self.ends[port].is_open)
        if not held:
            return -1
        for port in range(second.ports):
            end, joint = self.other_ends[port], second.joints[port]
            if self._facing(first, joint) == first.ports:
                allowed += self._unravel(joint, end, None)
                if end.is_open:
                    return -1
        allowed = self._replace(first, self.ends, allowed - second.form.cost, 1)
        if allowed < 0:
            return -1
        for port in range(second.ports):
            end, facing = self.other_ends[port], self._facing(first, second.joints[port])
            if facing < first.ports:
                end.joint, end.is_open = self.newest.joints[facing], False
                end.owes_window = self.ends[facing].owes_window
        return self._replace(second, self.other_ends, allowed + second.form.cost, _SECOND_TRIES)

    def _facing(self, body: Body, joint: Joint) -> int:
        """The port of a lifted body whose loose end is this joint; past the last if none is."""
        for port in range(body.ports):
            if self.ends[port].joint is joint:
                return port
        return body.ports

    def _replace(self, old: Body, ends: list[LooseEnd], allowed: int, tries: int) -> int:
        """Give a node another form or site, and join it up. Returns what is left of `allowed`."""
        floor, best = self.floor, self.chooser
        best.choose(old, ends, allowed, tries)
        if best.use is None:
            return -1
        allowed -= best.form.cost + floor.overlap(best.form, best.row, best.column)
        body = floor.add(best.form, best.row, best.column, best.use.turn, best.use.flips)
        body.node, self.newest = old.node, body
        for port in range(body.ports):
            joint, end = body.joints[port], ends[port]
            joint.toll = old.joints[port].toll
            if not end.is_open:
                end.estimate = best.estimate(end, joint.row, joint.column, joint.side, joint.plug)
                allowed -= end.estimate
        first = self.chance.below(body.ports)
        for turn in range(body.ports):
            port = (first + turn) % body.ports
            end = ends[port]
            if not end.is_open and allowed >= 0:
                allowed += end.estimate
                allowed -= self.tracer.join(body.joints[port], end.joint, end.owes_window, allowed)
        return allowed
