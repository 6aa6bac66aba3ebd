"""The lessons' predictions and checks: a module for each lesson, with a dict called QUESTIONS."""

import re
from importlib import import_module

from pigkit.rules.errors import RuleError, one_of
from pigkit.teaching.questions.kinds import Question

LESSONS = range(1, 13)


def of_lesson(lesson: int) -> dict[str, Question]:
    questions: dict[str, Question] = import_module(f"{__name__}.lesson_{lesson:02}").QUESTIONS
    return questions


def find(name: object) -> Question:
    """The check called "4a", or the prediction called "4"."""
    found = re.fullmatch(r"(\d{1,2})[a-z]?", str(name))
    if not found or int(found[1]) not in LESSONS:
        raise RuleError(f'There is no question called {name!r}. Their names look like "4a".')
    questions = of_lesson(int(found[1]))
    return questions[one_of(str(name), "The question", questions)]
