"""Factor a number by playing Minesweeper.

    python examples/factor.py [NUMBER] [--bits N] [--tiling T] [-o BOARD]

Encodes a * b = NUMBER as a circuit, compiles that to a board, solves the board, and reads the
factors off its input pins. minewire/encode/factoring.py is the whole reduction.
"""

import argparse
import sys

import minewire


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("number", type=int, nargs="?", default=60491)
    parser.add_argument("--bits", type=int, help="the most bits in a factor; by default, half")
    parser.add_argument("--tiling", default="square")
    parser.add_argument("-o", "--output", metavar="BOARD", help="save the board")
    options = parser.parse_args()
    bits = options.bits or max(1, (options.number.bit_length() + 1) // 2)

    try:
        problem = minewire.encode.factoring(options.number, bits)
        board = minewire.compile_circuit(problem.circuit, options.tiling)
        if options.output:
            board.save(options.output)
    except minewire.InputError as error:
        parser.error(str(error))
    size = f"{board.width}x{board.height}"
    print(f"a {size} board with {board.mines} mines requires a * b = {options.number}")

    result = minewire.solve_position(board, count=True, shrink=0)
    if not result.consistent:
        print(f"it has no layout, so no two numbers above 1 of up to {bits} bits have that product")
        return 1
    print(f"layouts: {result.count}")
    a, b = problem.decode(result.inputs)
    print(f"{options.number} = {a} * {b}")
    return 0


if __name__ == "__main__":
    sys.exit(main())
