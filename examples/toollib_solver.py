"""ms-toollib as a solver for `minewire instances run`.

pip install ms-toollib
minewire instances run set --solver "python examples/toollib_solver.py {mine}"
"""

import json
import sys
from pathlib import Path

import ms_toollib

CODES = {"H": 10, "F": 11, **{str(number): number for number in range(9)}}

size, *rows = Path(sys.argv[1]).read_text().split()
grid = [[CODES[symbol] for symbol in row] for row in rows]
try:
    chances, _ = ms_toollib.cal_probability_onboard(grid, int(size.split("x")[2]))
except RuntimeError:  # That is how it says that no layout fits.
    print(json.dumps({"consistent": False}))
    sys.exit()
covered = [(r, c) for r, row in enumerate(rows) for c, symbol in enumerate(row) if symbol == "H"]
answer = {
    "consistent": True,
    "safe": [(r, c) for r, c in covered if chances[r][c] < 1e-9],
    "mines": [(r, c) for r, c in covered if chances[r][c] > 1 - 1e-9],
}
print(json.dumps(answer))
