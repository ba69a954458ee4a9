"""Writing a proof down, for the referee in `verify/referee/` or for a DRAT checker.

A certificate's writer is not trusted: whatever it gets wrong, the referee refuses. `writer.py`
directs the work. `sections/` and `games/` write the parts of a certificate, with the tools of
`reasoning/`. docs/internals/certificate-format.md explains the terms.
"""
