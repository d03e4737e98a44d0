"""Commands that make and mend a problem set."""

import sys
from pathlib import Path

import click

from grader import BadInput
from grader.text.messages import Phrase
from tutor_tui.cli import say
from tutor_tui.cli.framework import Group, Run, pass_run
from tutor_tui.cli.options import PATH, complete_exercise, set_folder

late_penalty = click.option("--late-penalty", type=float, metavar="PERCENT")


@click.group("set", cls=Group)
def set_() -> None:
    pass


def _points(_: click.Context, option: click.Parameter, given: list[str]) -> dict[str, float]:
    pairs = (text.rpartition("=") for text in given)
    return {name.strip(): click.FLOAT(points, option) for name, _, points in pairs}


@set_.command("new")
@set_folder
@click.option("--roster", type=PATH, metavar="FILE")
@click.option("--id-column", metavar="COLUMN")
@click.option("--count", type=click.IntRange(1), metavar="N")
@click.option(
    "--exercise", "exercises", multiple=True, metavar="EXERCISE", shell_complete=complete_exercise
)
@click.option("--repeat", type=click.IntRange(1), default=1, metavar="N")
@click.option("--points", multiple=True, metavar="[QUESTION=]N", callback=_points)
@click.option("--title", default="")
@click.option("--due", metavar="TIME")
@late_penalty
@click.option("--seed", type=int, metavar="N")
@click.option("--no-pdf", is_flag=True)
@click.option("--hidden", is_flag=True)
@pass_run
def set_new(
    run: Run,
    folder: Path,
    roster: Path | None,
    id_column: str | None,
    count: int | None,
    exercises: list[str],
    repeat: int,
    points: dict[str, float],
    title: str,
    due: str | None,
    late_penalty: float | None,
    seed: int | None,
    no_pdf: bool,
    hidden: bool,
) -> None:
    from exercises.classroom.course.course import Course
    from exercises.classroom.deadline import read_deadline
    from exercises.classroom.making.composing import Plan, new_set
    from exercises.classroom.roster.reading import numbered_roster, read_roster

    if course := Course.around(folder):
        if roster or count or id_column:
            raise BadInput(say("course-has-roster", path=folder.parent))
        people, deadline = course.for_new_set(folder)
    elif (roster is None) == (count is None):
        raise BadInput(say("one-or-the-other", one="--roster", other="--count"))
    else:
        people = read_roster(roster, id_column) if roster else numbered_roster(count or 0)
        deadline = None
    plan = Plan(
        exercises=[*map(run.library.load, exercises or run.library.opening)],
        repeat=repeat,
        points=points,
        title=title,
        lang=run.given or (course.settings.language if course else run.lang),
        seed=seed,
        deadline=read_deadline(due, late_penalty, deadline),
        with_pdfs=not no_pdf,
        is_hidden=hidden,
    )
    made, notes = new_set(folder, people, plan, run.track)
    first = made.students[0]
    run.print(
        say(
            "set-made",
            path=folder,
            students=len(made.students),
            first=first.id_and_name,
            questions=", ".join(part.label for part in made.parts),
            seed=made.seed,
        ),
        None if no_pdf else say("set-printed"),
        *notes,
        _visibility(folder, is_hidden=hidden) if course and course.has_links else None,
    )


@set_.command("add")
@set_folder
@click.argument("id")
@click.argument("name")
@click.option("--email", default="")
@pass_run
def set_add(run: Run, folder: Path, id: str, name: str, email: str) -> None:
    from exercises.classroom.making.composing import add_student
    from exercises.classroom.problem_set import Person

    student, notes = add_student(folder, Person(id=id, name=name, email=email), run.track)
    path = folder / "handouts" / student.file_stem
    run.print(say("student-added", id=student.id, code=student.code, path=path), *notes)


@set_.command("refresh")
@set_folder
@click.option("--exercise", "moved", multiple=True, metavar="FILE")
@pass_run
def set_refresh(run: Run, folder: Path, moved: list[str]) -> None:
    from exercises.classroom.making.refreshing import refresh

    changes, notes = refresh(folder, run.library, moved, run.track)
    run.print(*changes, *notes, say("grade-again" if changes else "nothing-changed", path=folder))


@set_.command("due")
@set_folder
@click.argument("time")
@late_penalty
@click.option("--student", metavar="ID")
@pass_run
def set_due(
    run: Run, folder: Path, time: str, late_penalty: float | None, student: str | None
) -> None:
    from exercises.classroom.deadline import change_deadline
    from exercises.classroom.making.republishing import republish_due

    due = change_deadline(folder, time, late_penalty, student)
    run.print(say("due-set-for" if student else "due-set", time=due.isoformat(" "), id=student))
    run.print(*republish_due(folder, student, run.track), say("grade-again", path=folder))


@set_.command("hide")
@set_folder
@pass_run
def set_hide(run: Run, folder: Path) -> None:
    _change_visibility(run, folder, is_hidden=True)


@set_.command("show")
@set_folder
@pass_run
def set_show(run: Run, folder: Path) -> None:
    _change_visibility(run, folder, is_hidden=False)


def _change_visibility(run: Run, folder: Path, *, is_hidden: bool) -> None:
    from exercises.classroom.releasing import set_hidden

    set_hidden(folder, is_hidden=is_hidden)
    run.print(_visibility(folder, is_hidden=is_hidden))


def _visibility(folder: Path, *, is_hidden: bool) -> Phrase:
    return say("set-is-hidden" if is_hidden else "set-is-shown", path=folder)


@set_.command("release")
@set_folder
@click.option("--yes", is_flag=True)
@pass_run
def set_release(run: Run, folder: Path, yes: bool) -> None:
    from exercises.classroom.folders import changing
    from exercises.classroom.releasing import Release

    with changing(folder) as problem_set:
        release = Release(folder, problem_set)
        run.print(*release.warnings())
        should_ask = release.early and sys.stdin.isatty() and not yes
        if not should_ask or click.confirm(say("release-anyway").text(run.lang)):
            run.print(*release.carry_out(run.track))
