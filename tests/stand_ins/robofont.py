"""RoboFont and MetricsMachine."""

from stand_ins import Strict, module


class RoboFont:
    def __init__(self):
        self.fonts, self.subscribers, self.shown = [], [], {}
        self.undo_steps, self._undo_titles = [], {}

    def glyph_methods(self):
        """What RoboFont adds to a fontParts glyph."""
        return {
            "prepareUndo": lambda glyph, title="": self._undo_titles.update({glyph.name: title}),
            "performUndo": lambda glyph: self.undo_steps.append((glyph.name, self._undo_titles.pop(glyph.name))),
        }

    def post(self, event):
        for subscriber in self.subscribers:
            getattr(subscriber, event)({"font": next(iter(self.fonts), None)})

    def modules(self):
        def space_center(font, newWindow=False):
            calls = {
                name: (lambda value, name=name: self.shown.update({"font": font, name: value}))
                for name in ("setRaw", "setLeftToRight", "setApplyKerning")
            }
            return Strict(glyphLineView=Strict(setApplyKerning=calls.pop("setApplyKerning")), **calls)

        subscribing = {
            "Subscriber": object,
            "registerCurrentFontSubscriber": lambda kind: self.subscribers.append(kind()),
            "unregisterCurrentFontSubscriber": lambda kind: self.subscribers.clear(),
        }
        return [
            module("mojo"),
            module("mojo.roboFont", CurrentFont=lambda: next(iter(self.fonts), None), AllFonts=lambda: self.fonts),
            module("mojo.subscriber", **subscribing),
            module("mojo.UI", OpenSpaceCenter=space_center),
        ]


def metrics_machine_modules(sent):
    scripting = module("mm4.mmScripting", MetricsMachineScriptingError=type("ScriptingError", (Exception,), {}))
    return [module("metricsMachine", SetPairList=lambda pairs, font: sent.extend(pairs)), module("mm4"), scripting]
