"""The live figures, a file for each lesson. Each name in a file's `__all__` is offered by `cl.explore`."""
