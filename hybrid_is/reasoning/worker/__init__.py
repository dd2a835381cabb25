"""The only code that imports clingo. It runs as a process of its own, which can be ended at any moment."""
