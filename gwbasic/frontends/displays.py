"""`--display`: which view a run gets."""

from gwbasic.errors import WRONG_CALL, Quit
from gwbasic.frontends.frontend import Frontend
from gwbasic.frontends.messages import tell
from gwbasic.frontends.pacing import AUTO, Speed
from gwbasic.frontends.stdin import Stdin
from gwbasic.frontends.stream import Stream
from gwbasic.frontends.view import Unavailable


def open_view(frontend: Frontend, display: str, speed: Speed | None) -> None:
    """Give the front end its view and speed. Raises Quit if the one asked for cannot open."""
    listing = frontend.session.path
    if display == "auto" and not (
        frontend.session.needs_screen() if listing else Stdin().is_terminal
    ):
        display = "none"
    if display == "none" or not open_screen(frontend, display, speed):
        frontend.show(Stream(frontend, prompt=listing is None), speed or AUTO)


def open_screen(
    frontend: Frontend, display: str, speed: Speed | None, terminal: bool = True
) -> bool:
    """Whether one has opened. For auto the window is tried, and then perhaps the terminal."""
    from gwbasic.frontends.settings import load_settings

    settings = load_settings(frontend.session.path, tell)
    reasons = []
    if display != "terminal":
        try:
            from gwbasic.frontends.window import load_pygame

            load_pygame()
            from gwbasic.frontends.window.window import Window

            frontend.show(Window(frontend, settings), speed or settings.speed)
            return True
        except Unavailable as error:
            reasons.append(str(error))
    if display != "window" and terminal:
        from gwbasic.frontends.terminal.terminal import Terminal

        try:
            frontend.show(Terminal(frontend, settings), speed or settings.speed)
            if reasons:
                tell(f"{reasons[0]}; using the terminal")
            return True
        except Unavailable as error:
            reasons.append(str(error))
    if display != "auto":
        raise Quit(WRONG_CALL, f"--display {display}: {reasons[0]}")
    tell(f"{', and '.join(reasons)}; showing only what is printed")
    return False
