"""Build the playground into a folder, and serve that to this machine alone."""

import argparse
import contextlib
import subprocess
import sys
from pathlib import Path

from .site import ROOT, build, server


def main() -> int:
    """Run from the command line."""
    parser = argparse.ArgumentParser("scripts/playground", description=__doc__)
    parser.add_argument("-o", "--output", type=Path, default=ROOT / "out" / "playground")
    parser.add_argument("--port", type=int, default=8000, help="0 takes any that is free")
    parser.add_argument("--no-serve", action="store_true", help="only build")
    options = parser.parse_args()
    try:
        megabytes = build(options.output) / 1e6
        print(f"built {options.output}: {megabytes:.1f} MB", flush=True)
        if not options.no_serve:
            with (
                server(options.output, options.port) as serving,
                contextlib.suppress(KeyboardInterrupt),
            ):
                print(f"serving http://127.0.0.1:{serving.server_port}/ until Ctrl-C", flush=True)
                serving.serve_forever()
    except (OSError, subprocess.CalledProcessError) as error:
        print(f"{parser.prog}: {error}", file=sys.stderr)
        return 2
    return 0


if __name__ == "__main__":
    sys.exit(main())
