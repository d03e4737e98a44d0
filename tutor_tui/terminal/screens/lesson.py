"""The lesson, a page at a time. It closes with the exercise that was chosen there, if any."""

from collections.abc import Callable, Iterator, Mapping
from functools import partial

from textual.app import ComposeResult
from textual.containers import HorizontalGroup, VerticalScroll
from textual.widget import Widget

from exercises.library.lesson import LessonPage, name_of
from grader import BadInput
from grader.text.messages import Phrase
from tutor_tui import say
from tutor_tui.terminal.localised import LocalisedScreen, Words, key
from tutor_tui.terminal.widgets.key_bar import KeyBar


class PageLink(Words, can_focus=True):
    def __init__(self, label: Phrase, follow: Callable[[], object]) -> None:
        super().__init__(say("lesson-link", label=label))
        self.follow = follow

    def on_click(self) -> None:
        self.follow()


class LessonScreen(LocalisedScreen[str | None]):
    HELP_TEXT = say("help-lesson")
    BINDINGS = [
        key("f1", "help"),
        key("left", "turn_to(-1)", show=False),
        key("right", "turn_to(1)"),
        key("tab", "next_link"),
        key("enter,space", "read_on", show=False),
        key("f6", "app.language"),
        key("f7", "explore"),
        key("f9", "app.switch_theme", show=False),
        key("escape,f8", "dismiss"),
    ]

    def __init__(
        self, pages: list[LessonPage], number: int, explore: Callable[[Mapping[str, float]], None]
    ) -> None:
        super().__init__()
        self._pages, self.page, self._explore = pages, pages[number - 1], explore

    def compose(self) -> ComposeResult:
        self._title, self._more = Words(classes="title"), Words(classes="marks")
        self._sheet = VerticalScroll(classes="page")
        yield HorizontalGroup(self._title, self._more, classes="bar")
        yield self._sheet
        yield KeyBar()

    async def on_mount(self) -> None:
        await self._show_page()
        for measure in ("scroll_y", "virtual_size"):
            self.watch(self._sheet, measure, self._show_more)

    @property
    def _has_more_below(self) -> bool:
        return self._sheet.scroll_y < self._sheet.max_scroll_y

    def _show_more(self) -> None:
        self._more.show(say("lesson-more") if self._has_more_below else None)

    async def _show_page(self) -> None:
        self._title.show(self.page.title)
        self.set_focus(self._sheet)
        try:
            contents = [*self._contents()]
        except BadInput as error:
            contents = [Words(self.page.text), Words(error.message, classes="heading")]
        async with self._sheet.batch():
            await self._sheet.remove_children()
            await self._sheet.mount_all(contents)
        self._sheet.scroll_home(animate=False)
        self.refresh_bindings()

    def _contents(self) -> Iterator[Widget]:
        page = self.page
        yield Words(page.text)
        sections: dict[str, list[Widget]] = {
            "example": [Words(page.example)] if page.example else [],
            "terms": [*self._terms()],
            "links": [*self._links()],
        }
        for name, widgets in sections.items():
            if widgets:
                yield from (Words(say(f"lesson-{name}"), classes="heading"), *widgets)

    def _terms(self) -> Iterator[Words]:
        for term in self.page.terms:
            meaning = Words(classes="meaning")
            explained = self.page.explained(term, with_example=True)
            yield PageLink(name_of(term), partial(self._unfold, meaning, explained))
            yield meaning

    def _unfold(self, meaning: Words, explained: Phrase) -> None:
        """Or fold it away again."""
        meaning.show(None if meaning.display else explained)
        self.call_after_refresh(meaning.scroll_visible, animate=False)

    def _links(self) -> Iterator[PageLink]:
        page = self.page
        for id, title in page.exercises.items():
            yield PageLink(title, partial(self.dismiss, id))
        if page.explorer_settings:
            yield PageLink(page.explorer_label, self.action_explore)
        for following in self._pages[page.number :][:1]:
            label = say("lesson-next", title=following.title)
            yield PageLink(label, partial(self.call_later, self.action_turn_to, 1))

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return action != "explore" or bool(self.page.explorer_settings)

    async def action_turn_to(self, step: int) -> None:
        if 1 <= self.page.number + step <= len(self._pages):
            self.page = self._pages[self.page.number + step - 1]
            await self._show_page()

    def action_next_link(self) -> None:
        self.focus_next(PageLink)

    async def action_read_on(self) -> None:
        if isinstance(self.focused, PageLink):
            self.focused.follow()
        elif self._has_more_below:
            self._sheet.scroll_relative(y=self._sheet.size.height - 2, animate=False)
        else:
            await self.action_turn_to(1)

    def action_explore(self) -> None:
        self._explore(self.page.explorer_settings)
