"""Working a widget as a user would. A callback's error is raised, where Jupyter would log it."""

import re
from html import unescape

import ipywidgets as ui


def parts(widget, kind=ui.Widget):
    """The visible parts of a widget that are of this kind."""
    if widget.layout.display == "none":
        return []
    inner = [part for child in getattr(widget, "children", ()) for part in parts(child, kind)]
    return [widget] * isinstance(widget, kind) + inner


def find(panel, label):
    (control,) = [part for part in parts(panel) if getattr(part, "description", None) == label]
    return control


def click(button):
    for callback in button._click_handlers.callbacks:
        callback(button)


def press(panel, *labels):
    for label in labels:
        button = find(panel, label)
        assert not button.disabled, f"{label} is disabled"
        click(button)


def choose(panel, label, value):
    control = find(panel, label)
    setattr(control, "label" if hasattr(control, "options") else "value", value)


def html(panel):
    return " ".join(part.value for part in parts(panel, ui.HTML))


def text(panel):
    """What a reader sees."""
    markup = re.sub(r"(?s)<style>.*?</style>|<svg.*?</svg>|</?b>", "", html(panel))
    return " ".join(unescape(re.sub("<[^>]+>", " ", markup)).split())
