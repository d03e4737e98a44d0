"""The class report: one page that needs nothing but itself."""

import statistics
from collections import Counter

from exercises.classroom import say
from exercises.classroom.marking.outcome import Outcome, State
from exercises.classroom.results import statistics as figures
from exercises.classroom.results.feedback import shown
from exercises.classroom.results.pages import page
from exercises.classroom.results.tables import review
from grader.diagnosis.slips import name_of
from grader.text.messages import Text, in_language

_MOST_LISTED = 200


def report(outcome: Outcome) -> str:
    problem_set, lang = outcome.problem_set, outcome.problem_set.lang

    def did(mistake: str, question: figures.QuestionFigures) -> Text:
        """Only a wording with no variant's numbers in it is true of the whole class."""
        exercise = problem_set.problems[question.part.problem].exercise
        listed = exercise.mistakes_of(exercise.part(question.part.id))
        text = next((in_language(m.did or "", lang) for m in listed if m.id == mistake), "")
        return "" if "{" in text or "$" in text else text

    scores = [record.score or 0 for record in outcome.records if record.state is State.GRADED]
    return page(
        "results/report.html.jinja",
        lang,
        title=problem_set.title,
        say=say,
        figures=figures,
        shown=shown,
        did=did,
        name_of=name_of,
        set=problem_set,
        titles=[in_language(problem.exercise.title, lang) for problem in problem_set.problems],
        states=Counter(record.state for record in outcome.records),
        mean=statistics.fmean(scores) if scores else None,
        median=statistics.median(scores) if scores else None,
        bars=figures.histogram(scores, problem_set.out_of),
        questions=figures.question_figures(outcome),
        misconceptions=outcome.misconceptions,
        alike=outcome.alike,
        review=list(review(outcome)),
        missing=[record.student for record in outcome.records if record.state is State.MISSING],
        most=_MOST_LISTED,
    )
