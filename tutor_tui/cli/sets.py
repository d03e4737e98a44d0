"""Commands that make and mend a problem set."""

from pathlib import Path

import click

from grader import BadInput
from tutor_tui.cli import say
from tutor_tui.cli.framework import Group, Speaker, pass_speaker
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
@pass_speaker
def set_new(
    speaker: Speaker,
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
) -> None:
    from exercises.sets.making import Plan, new_set
    from grader.batch.deadline import read_deadline
    from grader.batch.intake.roster import numbered_roster, read_roster

    if (roster is None) == (count is None):
        raise BadInput(say("one-or-the-other", one="--roster", other="--count"))
    plan = Plan(
        exercises=exercises,
        repeat=repeat,
        points=points,
        title=title,
        lang=speaker.lang,
        seed=seed,
        deadline=read_deadline(due, late_penalty),
        with_pdfs=not no_pdf,
    )
    people = read_roster(roster, id_column) if roster else numbered_roster(count or 0)
    made, notes = new_set(folder, people, plan, speaker.track)
    first = made.students[0]
    speaker.print(
        say(
            "set-made",
            path=folder,
            students=len(made.students),
            first=f"{first.id} {first.name}".strip(),
            questions=", ".join(slot.label for slot in made.slots),
            seed=made.seed,
        ),
        *notes,
    )


@set_.command("add")
@set_folder
@click.argument("id")
@click.argument("name")
@click.option("--email", default="")
@pass_speaker
def set_add(speaker: Speaker, folder: Path, id: str, name: str, email: str) -> None:
    from exercises.sets.making import add_student
    from grader.batch.problem_set import Person

    student, notes = add_student(folder, Person(id=id, name=name, email=email), speaker.track)
    path = folder / "handouts" / student.file_stem
    speaker.print(say("student-added", id=student.id, code=student.code, path=path), *notes)


@set_.command("refresh")
@set_folder
@click.option("--exercise", "moved", multiple=True, metavar="FILE")
@pass_speaker
def set_refresh(speaker: Speaker, folder: Path, moved: list[str]) -> None:
    from exercises.sets.refreshing import refresh

    changes = refresh(folder, moved, speaker.track)
    speaker.print(*changes, say("grade-again" if changes else "nothing-changed", path=folder))


@set_.command("due")
@set_folder
@click.argument("time")
@late_penalty
@click.option("--student", metavar="ID")
@pass_speaker
def set_due(
    speaker: Speaker, folder: Path, time: str, late_penalty: float | None, student: str | None
) -> None:
    from grader.batch.deadline import change_deadline

    due = change_deadline(folder, time, late_penalty, student)
    speaker.print(say("due-set", time=due.isoformat(" ")), say("grade-again", path=folder))
