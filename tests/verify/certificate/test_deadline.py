import pytest

import minewire
from minewire.core.deadline import Deadline
from minewire.core.errors import UndecidedError
from minewire.core.progress import quiet
from minewire.verify.certificate.writer import Writer


def test_the_time_limit_holds_while_the_referee_goes_over_the_cells():
    board, deadline = minewire.compile_circuit(minewire.parse_formula("a & b")), Deadline()
    text = "INPUT(a)\nINPUT(b)\nOUTPUT(f)\nf = AND(a, b)\n"
    writer = Writer(board, text, board.require, deadline, quiet)
    writer.write_all_sections()
    deadline.restart(0)
    with pytest.raises(UndecidedError):
        writer.script.checker.model.conclude()
