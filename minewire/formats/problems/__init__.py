"""The files in which people keep the problems that `minewire.encode` takes."""
