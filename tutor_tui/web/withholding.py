"""An exercise may be set twice, and practice on the first must not work the second's numbers."""

from functools import cached_property
from pathlib import Path

from exercises.classroom.course.members import Member
from exercises.compiled import Compiled
from exercises.library import Library, bundled_terms_for
from exercises.model import Term
from exercises.variant import Variant, param_texts
from tutor_tui.web.site import Site


class CourseLibrary(Library):
    """For one student's conversation about one problem of a released sheet."""

    def __init__(self, site: Site, member: Member, released: Variant) -> None:
        super().__init__(Path())
        self._site, self._member, self._released = site, member, released

    @cached_property
    def files(self) -> dict[str, Path]:
        """The teacher offers no exercise that the instructor has not set."""
        return {}

    def terms_for(self, compiled: Compiled) -> list[Term]:
        return bundled_terms_for(compiled)

    def may_show(self, variant: Variant) -> bool:
        """Not if it is on anyone's unreleased sheet, or shares a key with this student's own."""
        if variant.params == self._released.params:
            return True
        exercise = variant.exercise.id
        params = tuple(text for _, text in sorted(param_texts(variant.params).items()))
        editions = (served.edition.value for served in self._site.sets())
        if any(params in edition.unreleased.get(exercise, ()) for edition in editions):
            return False
        return _keys(variant).isdisjoint(self._own_unreleased_keys(exercise))

    def _own_unreleased_keys(self, exercise: str) -> set[tuple[str, str]]:
        """Without those that the released sheet has already told them."""
        keys = {
            key
            for sheet in self._site.sheets_of(self._member)
            if not sheet.student.is_released
            for place, problem in enumerate(sheet.problem_set.problems)
            if problem.exercise.id == exercise
            for key in _keys(sheet.problem_set.variant(sheet.student, place))
        }
        return keys - _keys(self._released) if keys else keys


def _keys(variant: Variant) -> set[tuple[str, str]]:
    """An option's number tells nothing of another sheet's."""
    return {(part.id, part.key.typed) for part in variant.parts if not part.kind.is_picked}
