"""Paper sheets that were typed in, as submissions among the others."""

from collections import defaultdict
from collections.abc import Sequence

from exercises.classroom.decisions import Decision, Paper
from exercises.classroom.intake.arrivals import Arrivals
from exercises.classroom.intake.submission import ReadingOptions, Source, Submission, Who


class PaperSubmission(Submission, kw_only=True, gc=False):
    paper: Paper


def with_papers(
    submissions: Sequence[Submission], decisions: Sequence[Decision]
) -> Sequence[Submission]:
    """In order of arrival. A sheet comes after the files that were in when it was typed."""
    typings: defaultdict[str, dict[object, Paper]] = defaultdict(dict)
    for paper in (decision for decision in decisions if isinstance(decision, Paper)):
        typings[paper.student][paper.is_late, *sorted(paper.answers.items())] = paper
    if not typings:
        return submissions
    arrivals = Arrivals(submissions)
    return arrivals.with_others(
        _submission(paper, arrivals.batch_at(paper.at), is_disputed=len(rivals) > 1)
        for rivals in typings.values()
        for paper in rivals.values()
    )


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
