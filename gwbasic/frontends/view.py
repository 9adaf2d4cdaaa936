"""What the stream, the window and the terminal have in common."""

import time

from gwbasic.errors import Quit
from gwbasic.frontends.messages import tell
from gwbasic.session.session import Session


class Unavailable(Exception):
    """A view cannot be opened here. The message says why."""


class Closed(Quit):
    """The user has closed the view."""

    def __init__(self) -> None:
        super().__init__(0)


class View:
    """Shows the machine and feeds its keyboard. This one does neither."""

    #: Whether a person watches the screen, so that `auto` keeps a pace.
    is_screen = False

    def __init__(self, session: Session) -> None:
        self.session = session
        self.machine = session.machine
        self.devices = session.machine.devices

    @property
    def keys_may_come(self) -> bool:
        return self.is_screen

    def drive(self, debug: bool) -> int:
        """Run what has been started, in the debugger if the view has one. The exit status."""
        return self.session.drive()

    def wants_prompt(self) -> bool:
        return self.is_screen

    def refresh(self) -> None:
        """Show what is new and take what was typed, without waiting. Called often."""

    def wait(self, seconds: float) -> None:
        """Sleep this long at most; less if the user does something."""
        time.sleep(seconds)

    def request_key(self, seconds: float) -> None:
        """The program asks for a key. Wait for one this long at most; 0 is INKEY$."""
        if seconds:
            self.wait(seconds)
        else:
            self.refresh()

    def notice(self, text: str) -> None:
        tell(text)

    def close(self) -> None:
        """Give back what was taken from the host."""

    def __enter__(self) -> None:
        pass

    def __exit__(self, *exception: object) -> None:
        self.close()
