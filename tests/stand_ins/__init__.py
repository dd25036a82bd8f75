"""Strict stand-ins for vanilla, PyObjC, GlyphsApp and mojo: any call that the real ones lack is an error here too.

docs/editors.md names the published code that each follows. Where Glyphs 3 and 4 differ, they offer what both do.
"""

import types


def module(name, **members):
    made = types.ModuleType(name)
    vars(made).update(members)
    return made


class Strict:
    """Only the attributes given at first exist."""

    def __init__(self, **attributes):
        vars(self).update(attributes)

    def __setattr__(self, name, value):
        if name not in vars(self) and not hasattr(type(self), name):
            raise AttributeError(f"{type(self).__name__} has no attribute {name}")
        super().__setattr__(name, value)
