"""Commands for a whole term."""

from pathlib import Path

import click

from tutor_tui.cli import say
from tutor_tui.cli.framework import Command, Group, Run, pass_run
from tutor_tui.cli.options import PATH, as_json

USUAL_HOST, USUAL_PORT = "127.0.0.1", 8000

course_folder = click.argument("folder", type=PATH, metavar="DIR")
id_column = click.option("--id-column", metavar="COLUMN")


@click.group(cls=Group)
def course() -> None:
    pass


@course.command("new")
@course_folder
@click.option("--roster", "file", type=PATH, metavar="FILE", required=True)
@id_column
@click.option("--title", default="")
@click.option("--zone", default="", metavar="ZONE")
@pass_run
def course_new(
    run: Run, folder: Path, file: Path, id_column: str | None, title: str, zone: str
) -> None:
    from exercises.classroom.course.enrolling import new_course
    from exercises.classroom.course.members import listed
    from exercises.classroom.roster.reading import read_roster

    roster = read_roster(file, id_column)
    new_course(folder, roster, title, run.lang, zone)
    students = {"students": len(roster.people), "first": listed(roster.people[:1])}
    run.print(say("course-made", path=folder, example=folder / "week1", **students), *roster.notes)


@course.command("roster")
@course_folder
@click.argument("file", type=PATH)
@id_column
@pass_run
def course_roster(run: Run, folder: Path, file: Path, id_column: str | None) -> None:
    from exercises.classroom.course.enrolling import take_roster
    from exercises.classroom.roster.reading import read_roster

    roster = read_roster(file, id_column)
    run.print(*roster.notes)
    for news in take_roster(folder, roster, run.track):
        run.print(news)


@course.command("links")
@course_folder
@click.option("--url", metavar="URL")
@click.option("--replace", "replaced", multiple=True, metavar="ID")
@pass_run
def course_links(run: Run, folder: Path, url: str | None, replaced: list[str]) -> None:
    from exercises.classroom.course.linking import write_links

    run.print(*write_links(folder, url, replaced))


@course.command("marks")
@course_folder
@as_json
@pass_run
def course_marks(run: Run, folder: Path, as_json: bool) -> None:
    from exercises.classroom.course.gradebook import term_as_json, term_summary, write_marks

    term, file_notes = write_marks(folder, run.track)
    if as_json:
        run.print_json(term_as_json(term))
        run.print(*term.notes(), *file_notes, err=True)
    else:
        run.print(*file_notes, *term_summary(term))


@click.command(cls=Command)
@course_folder
@click.option("--host", default=USUAL_HOST, metavar="HOST")
@click.option("--port", type=click.IntRange(0, 65535), default=USUAL_PORT, metavar="N")
@pass_run
def serve(run: Run, folder: Path, host: str, port: int) -> None:
    from tutor_tui.web.serving import serve

    serve(folder, host, port, run.print)
