"""One run of `grade`, which tells new files from those that are already in."""

from collections import defaultdict
from datetime import UTC, datetime
from functools import partial

from msgspec import Struct, structs

from exercises.classroom.intake import say
from exercises.classroom.intake.copies import Copies, digest_of, digests_of
from exercises.classroom.intake.ours import OurOwn
from exercises.classroom.intake.reading import FileReader
from exercises.classroom.intake.submission import Contents, ReadingOptions, Source, Sureness
from grader.errors import BadInput
from grader.text.messages import Phrase

_TABLES = (".csv", ".tsv", ".xlsx")


class Delivery(Struct):
    """What became of the files that one run was given."""

    taken: int = 0
    known: int = 0
    mappings: list[Phrase] = []
    notices: list[Phrase] = []
    """What was left unread, which is said however many files there are."""
    rejected: list[Phrase] = []


class Receiver:
    def __init__(
        self, sources: list[Source], copies: Copies, read: FileReader, options: ReadingOptions
    ) -> None:
        """New files are added to `sources`."""
        self._sources, self._copies, self._read, self._options = sources, copies, read, options
        self._batch = 1 + max((source.batch for source in sources), default=0)
        self._now = datetime.now(UTC)
        self._by_copy: dict[str, Source] = {}
        self._by_digest: defaultdict[tuple[str, object], list[Source]] = defaultdict(list)
        self._by_slot: defaultdict[str, list[Source]] = defaultdict(list)
        for source in sources:
            self._list(source)
            self._by_slot[_slot(source)].append(source)
        self._familiar: list[tuple[Source, list[Source], bytes]] = []
        self.delivery, self.has_news = Delivery(), False

    def receive(self, name: str, data: bytes) -> None:
        source = Source(name, "", digest_of(data), self._batch, self._now, self._options)
        try:
            self._receive(source, data)
        except BadInput as error:
            self.delivery.rejected.append(error.message)
            if self._leaves_a_student_waiting(source, error):
                source.is_refused = True
                self._receive(source, data)

    def take_returns(self) -> None:
        """Once all are seen, since a file that only comes along with the rest has not returned."""
        given = {id(twins[-1]) for _, twins, _ in self._familiar}
        for source, twins, data in self._familiar:
            if self._has_returned(source, twins, given):
                how_it_is_read = structs.replace(twins[-1].options, handed_in=None)
                source.options = source.options.over(how_it_is_read)
                self._take(source, data, self._read(data, source))
            else:
                self.delivery.known += 1

    def _receive(self, source: Source, data: bytes) -> None:
        twins, contents = self._twins(source, [source.digest]), None
        if not twins:
            contents = self._read(data, source)
            twins = self._twins(source, digests_of(data, contents))
        live = [twin for twin in twins if not twin.is_withdrawn]
        if contents and not twins:
            self._take(source, data, contents)
        elif live:
            self._see_again(source, live, data)
        elif _is_named_itself(source):
            self._take(source, data, self._read(data, source))
        else:
            self.delivery.known += 1

    def _see_again(self, source: Source, twins: list[Source], data: bytes) -> None:
        known = twins[-1]
        for twin in twins:
            self._copies.mend(twin, data)
        options = source.options.over(known.options)
        if source.is_refused:
            self.has_news = True
        # A file that was refused may be read now: with other options, or by a newer ssaem.
        elif options != known.options or known.is_refused:
            contents = self._read(data, structs.replace(known, options=options, is_refused=False))
            known.options, known.is_refused = options, False
            self._copies.forget(known)
            self._report(known, contents)
        else:
            self._familiar.append((source, twins, data))

    def _twins(self, source: Source, digests: list[str]) -> list[Source]:
        """The files with the same bytes and owner: `0101.txt` and `0102.txt` may be alike."""
        if (copied := self._by_copy.get(source.file_name)) and copied.digest in digests:
            return [copied]
        owner = self._read.filing(source.name).owner
        return [twin for digest in digests for twin in self._by_digest.get((digest, owner), ())]

    def _list(self, source: Source) -> None:
        self._by_copy[source.copy] = source
        self._by_digest[source.digest, self._read.filing(source.name).owner].append(source)

    def _has_returned(self, source: Source, twins: list[Source], given: set[int]) -> bool:
        """Whether a student went back: `c.txt` is `a.txt` again, after `b.txt`.

        Work that has its own time is placed by that, however often it comes.
        """
        last = twins[-1]
        is_latest, is_our_copy = last.batch >= self._batch - 1, source.file_name == last.copy
        if is_latest or is_our_copy:
            return False
        if all(submission.time for submission in self._copies.contents(last).submissions):
            return False
        has_new_name = all(twin.file_name != source.file_name for twin in twins)
        return has_new_name or self._takes_its_name_back(source, last, given)

    def _takes_its_name_back(self, source: Source, last: Source, given: set[int]) -> bool:
        """`a.txt` is as it was two versions ago, and the version between is not given with it."""
        versions = (other for other in self._by_slot[_slot(source)] if not other.is_withdrawn)
        since = [other for other in versions if other.batch > last.batch]
        return bool(since) and all(id(other) not in given for other in since)

    def _leaves_a_student_waiting(self, source: Source, error: BadInput) -> bool:
        """`0101.pdf` is somebody's work. A table may be the class's, unless an LMS packed it."""
        claims = [claim for claim in self._read.filing(source.name).claims if claim.students]
        if source.name.lower().endswith(_TABLES):
            claims = [claim for claim in claims if claim.sureness is Sureness.OWN]
        return bool(claims) and not isinstance(error, OurOwn)

    def _take(self, source: Source, data: bytes, contents: Contents) -> None:
        self._copies.keep(source, data, contents, taken=self._by_copy)
        self._sources.append(source)
        self._list(source)
        earlier = (s for s in self._by_slot.get(_slot(source), ()) if not s.is_withdrawn)
        has_namesake = bool(contents.mappings) and any(s.name == source.name for s in earlier)
        self._report(source, contents, *[say("same-name")] * has_namesake)

    def _report(self, source: Source, contents: Contents, *notes: Phrase) -> None:
        self.has_news = True
        self.delivery.taken += not source.is_refused
        said = partial(say, "mapping", path=source.name)
        self.delivery.mappings += (said(columns=note) for note in (*contents.mappings, *notes))
        self.delivery.notices += (said(columns=note) for note in contents.notices)


def _slot(source: Source) -> str:
    """Its name within its parcel, which a fresh download keeps: `0101/a.txt` in `hw (2).zip`."""
    return source.name.partition("/")[2] or source.name


def _is_named_itself(source: Source) -> bool:
    """A withdrawn `in/a.txt` comes back when it is given as `a.txt`, and not with all of `in`."""
    return source.parcel == source.name
