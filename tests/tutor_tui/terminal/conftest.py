import asyncio

import pytest


class Keyboard:
    def __init__(self, pilot):
        self.pilot = pilot

    async def press(self, *keys):
        for key in keys:
            await self.pilot.press(key)
            await self.pilot.app.workers.wait_for_complete()
        await self.pilot.pause()

    async def enter(self, *texts):
        for text in texts:
            self.pilot.app.focused.insert_text_at_cursor(text)
            await self.press("enter")


@pytest.fixture
def drive():
    """Run a script against an app, with a keyboard."""

    def drive(app, script, size=(80, 24)):
        async def main():
            async with app.run_test(size=size) as pilot:
                await pilot.pause()
                await script(Keyboard(pilot))

        asyncio.run(main())

    return drive


@pytest.fixture
def snapshot_after(snap_compare):
    def compare(app, script, size=(80, 24)):
        async def before(pilot):
            await pilot.pause()
            for box in pilot.app.screen.query("Input"):
                box.cursor_blink = False
            await script(Keyboard(pilot))

        return snap_compare(app, terminal_size=size, run_before=before)

    return compare
