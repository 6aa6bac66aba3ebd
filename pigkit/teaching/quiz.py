"""The lessons' predictions and quick checks, as widgets. End a cell with one to show it."""

from html import escape

import ipywidgets as ui

from pigkit.rules.errors import RuleError
from pigkit.teaching.questions import find
from pigkit.teaching.questions.kinds import Choice, Number, Question, Unanswered
from pigkit.widgets.panel import Panel, choice, classed, row

__all__ = ["ask", "check", "predict"]


def predict(lesson: int) -> Panel:
    """A lesson's prediction. It must be locked in before its answer can be unfolded."""
    question = find(lesson)
    if not isinstance(question, Choice):
        raise RuleError("predict needs the number of a lesson, as in predict(4).")
    panel, reply = _card("Predict", question), ui.HTML()
    panel.add_class("pk-predict")
    options = _options(question)

    def lock_in() -> None:
        options.disabled = lock.disabled = True
        verdict = escape(question.advice(options.value) or "You called it.")
        reply.value = (
            f'<div class="pk-verdict" role="status">Locked in: <b>{escape(options.value)}</b></div>'
            + _folded("How did I do? Try the experiment first", f"{verdict} {question.worked}")
        )

    lock = panel.button("Lock it in", lock_in, "pk-main")
    panel.follow(lambda chosen: setattr(lock, "disabled", chosen is None), options)
    return panel.lay_out(row(options, lock), reply)


def ask(name: str) -> Panel:
    """A check that is answered by pressing a button or typing a number."""
    question, verdict = find(name), ui.HTML()
    panel = _card(f"Check {name}", question)

    def judge(answer: object) -> None:
        verdict.value = _verdict(question, answer)

    if isinstance(question, Choice):
        entry = _options(question)
        controls = row(entry)
    elif isinstance(question, Number):
        example = "such as 0.25 or 1/4" if question.probability else "a number"
        entry = ui.Text(description="Your answer", placeholder=example, continuous_update=False)
        controls = row(entry, panel.button("Check", lambda: judge(entry.value), "pk-main"))
    else:
        raise RuleError(f'Question {name} is answered in code. Use check("{name}", your_answer).')
    panel.on_change(judge, entry)
    return panel.lay_out(controls, verdict, ui.HTML(_folded("Worked answer", question.worked)))


def check(name: str, answer: object) -> Panel:
    """Judge an answer that was worked out in code. A wrong or missing one never raises."""
    question = find(name)
    verdict = _verdict(question, answer) + _folded("Worked answer", question.worked)
    return _card(f"Check {name}", question).lay_out(ui.HTML(verdict))


def _card(title: str, question: Question) -> Panel:
    panel = Panel(title, f"<p><b>{escape(title)}.</b> {question.prompt}</p>")
    panel.add_class("pk-question")
    return panel


def _options(question: Choice) -> ui.ToggleButtons:
    options = choice("", {text: text for text in question.options}, value=None)
    return classed(options, "pk-long") if max(map(len, question.options)) > 24 else options


def _folded(summary: str, html: str) -> str:
    return f"<details><summary>{summary}</summary>{html}</details>"


def _verdict(question: Question, answer: object) -> str:
    try:
        if answer is ... or answer is None or isinstance(answer, str) and not answer.strip():
            raise Unanswered
        advice = question.advice(answer)
    except Unanswered:
        mood, words = "", "Not answered yet. Have a go when you are ready."
    except RuleError as error:
        mood, words = "pk-wrong", escape(str(error))
    else:
        mood = "pk-wrong" if advice else "pk-right"
        words = f"<b>✘ Not yet.</b> {escape(advice)}" if advice else "<b>✔ Right!</b>"
    return f'<div class="pk-verdict {mood}" role="status">{words}</div>'
