"""vanilla and PyObjC."""

from stand_ins import module

WINDOW_METHODS = ("hide", "show", "select", "center", "move", "resize", "unbind")


class Control:
    def __init__(self, posSize, title="", callback=None, sizeStyle="regular"):
        assert len(posSize) == 4
        self.value, self.callback, self.enabled = title, callback, True

    def enable(self, onOff):
        self.enabled = onOff

    def get(self):
        return self.value

    def set(self, value):
        self.value = value

    def use(self, value=None):
        """As the designer would."""
        assert self.enabled
        self.value = self.value if value is None else value
        self.callback(self)


class Button(Control):
    def setTitle(self, title):
        self.value = title


class EditText(Control):
    def __init__(self, posSize, text="", placeholder=None):
        super().__init__(posSize, text)

    def get(self):
        """The field's object value, which is nil once Cocoa has cleared it."""
        return self.value or None


class CheckBox(Control):
    def __init__(self, posSize, title, callback=None):
        super().__init__(posSize, 0, callback)


class PopUpButton(Control):
    def __init__(self, posSize, items, callback=None):
        super().__init__(posSize, 0, callback)
        self.items = items

    def getItems(self):
        return self.items

    def setItems(self, items):
        self.items, self.value = items, 0


class List:
    def __init__(
        self, posSize, items, columnDescriptions, selectionCallback, allowsMultipleSelection=True, allowsSorting=True
    ):
        self.items, self.columns, self.callback, self.selection = items, columnDescriptions, selectionCallback, []
        self.scrolls = 0

    def set(self, items):
        assert all(column["key"] in item for item in items for column in self.columns)
        self.items = items
        self.setSelection([])

    def getSelection(self):
        return self.selection

    def setSelection(self, selection):
        self.scrolls += bool(selection)  # vanilla brings the selected row into view
        changed, self.selection = selection != self.selection, selection
        if changed:
            self.callback(self)


class FloatingWindow:
    def __init__(self, posSize, title="", minSize=None, maxSize=None, autosaveName=None):
        self._closing = []

    def __setattr__(self, name, value):
        assert not hasattr(self, name) and name not in WINDOW_METHODS, "vanilla refuses to replace an attribute"
        super().__setattr__(name, value)

    def bind(self, event, callback):
        assert event == "close"
        self._closing.append(callback)

    def open(self):
        self._opened = True

    def close(self):
        for callback in self._closing:
            callback(self)


def cocoa_modules(main):
    controls = {
        "Button": Button,
        "EditText": EditText,
        "TextBox": Control,
        "CheckBox": CheckBox,
        "PopUpButton": PopUpButton,
        "List": List,
    }
    helper = module("AppHelper", callAfter=main.soon, callLater=main.later)
    return [module("vanilla", FloatingWindow=FloatingWindow, **controls), module("PyObjCTools", AppHelper=helper)]
