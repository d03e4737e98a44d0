"""Paper sheets that were typed in, as submissions among the others."""

from collections import defaultdict
from collections.abc import Sequence

from exercises.classroom.decisions import Decision, Paper
from exercises.classroom.intake.submission import ReadingOptions, Source, Submission, Who


class PaperSubmission(Submission, kw_only=True, gc=False):
    paper: Paper


def with_papers(
    submissions: Sequence[Submission], decisions: Sequence[Decision]
) -> list[Submission]:
    """In order of arrival. A sheet comes after the files that were in when it was typed."""
    papers = [decision for decision in decisions if isinstance(decision, Paper)]
    arrivals = sorted({(s.source.received, s.source.batch) for s in submissions} if papers else ())
    typings: defaultdict[str, dict[object, Paper]] = defaultdict(dict)
    for paper in papers:
        typings[paper.student][paper.is_late, *sorted(paper.answers.items())] = paper
    typed: list[Submission] = []
    for rivals in typings.values():
        for paper in rivals.values():
            batch = max((batch for time, batch in arrivals if time <= paper.at), default=0)
            typed.append(_submission(paper, batch, is_disputed=len(rivals) > 1))
    return sorted([*submissions, *typed], key=lambda s: s.source.batch) if typed else [*submissions]


def _submission(paper: Paper, batch: int, *, is_disputed: bool) -> Submission:
    options = ReadingOptions(handed_in="late" if paper.is_late else "on-time")
    return PaperSubmission(
        Source("paper", "", "", batch, paper.at, options),
        paper.by,
        Who(paper.student),
        tuple(paper.answers),
        tuple(paper.answers.values()),
        flaw="disputed" if is_disputed else None,
        paper=paper,
    )
