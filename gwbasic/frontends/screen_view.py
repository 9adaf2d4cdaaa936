"""What the window, the terminal and the page share: frames, settings, and what the hotkeys do."""

import time

from gwbasic.devices.input.keys import IDLE, Key
from gwbasic.devices.video.display import Display
from gwbasic.devices.video.render import has_blinking, render
from gwbasic.frontends.clicks import Click, Stroke
from gwbasic.frontends.frontend import Frontend
from gwbasic.frontends.hints import hint
from gwbasic.frontends.key_stick import KeyStick
from gwbasic.frontends.magnifier import Lens, Magnifier
from gwbasic.frontends.pacing import MAX, Speed, next_speed
from gwbasic.frontends.settings import Settings, save_speed
from gwbasic.frontends.view import View
from gwbasic.images.png import encode_png
from gwbasic.session.keeping import keep
from gwbasic.session.prompt import announce

_GREETING = "Type HELP for help, FILES to see this folder, or SYSTEM to leave."
_MESSAGE_SECONDS = 4
_CURSOR_PHASE, _BLINK_PHASE = 0.23, 0.46


def blinking(display: Display, now: float) -> tuple[bool, bool]:
    """`render`'s `cursor` and `blink` at a time in seconds."""
    cursor = bool(display.cursor_cell()) and now / _CURSOR_PHASE % 2 < 1
    return cursor, now / _BLINK_PHASE % 2 < 1 and has_blinking(display)


class ScreenView(View):
    is_screen = True
    #: The keys that save the speed.
    saving_keys = ""
    frame_seconds = 1 / 60

    def __init__(self, frontend: Frontend, settings: Settings) -> None:
        super().__init__(frontend.session)
        self.frontend = frontend
        self.listing = frontend.session.path
        self.magnifier = Magnifier()
        self._given = self._settings = settings
        self._layout = self.machine.program.layout
        self._lines = self._current_lines()
        self._message = ""
        self._message_ends = self._next_frame = 0.0
        self.stick = KeyStick(self.devices.joystick, self.devices.keyboard)
        #: The speed to go back to, while the key for full speed is held.
        self._usual_speed: Speed | None = None
        self._first_speed: Speed | None = None
        self._is_walking = False
        frontend.safekeeper.keeps_edits = True
        self.devices.keyboard.remap = self._remap
        if self.listing is None:
            self.devices.console.show_keys(True)
            announce(self.machine, _GREETING)

    @property
    def settings(self) -> Settings:
        """Those that name lines and pixels outlast a few edits, but not RENUM or a new program."""
        if self.machine.program.layout is not self._layout:
            self._layout = self.machine.program.layout
            is_same = 2 * len(self._lines & self._current_lines()) > len(self._lines)
            self._settings = self._given if is_same else self._given.without_places()
        return self._settings

    def _current_lines(self) -> set[tuple[int, bytes]]:
        return {(line.number, line.code) for line in self.machine.program.lines()}

    def hint(self) -> str:
        uses_stick = self.stick.is_in_use and self._takes_keys()
        return f"{KeyStick.HINT} " * uses_stick + hint(self.session, self.settings)

    def lens(self) -> Lens | None:
        """What the magnifier shows now, and where."""
        display = self.devices.display
        return self.magnifier.look(display, self.settings.magnifier, time.perf_counter())

    def toggle_magnifier(self) -> None:
        self.magnifier.toggle()
        is_on = self.magnifier.is_on(self.settings.magnifier)
        self.say("Magnifier on, for any small drawing" if is_on else "Magnifier off", 2)

    def click(self, pixel: tuple[int, int]) -> Stroke | None:
        """A press of the mouse button. If the listing takes it, a drag may `touch` more pixels."""
        if (rule := self.settings.click) and self._takes_clicks():
            stroke = Stroke(self.machine, rule)
            return stroke if stroke.touch(pixel) else None
        return None

    def listen(self, seconds: float) -> None:
        """Wait for the user this long at most."""
        time.sleep(seconds)

    def show_frame(self, now: float) -> None:
        """Obey what the user has done, and paint what is new."""

    def refresh(self) -> None:
        self._hurry_clicks()
        if time.perf_counter() >= self._next_frame:
            self.listen(0)
            began = time.perf_counter()
            self.show_frame(began)
            # However dear a frame is, the program keeps most of the time.
            self._next_frame = began + max(self.frame_seconds, 3 * (time.perf_counter() - began))

    def wait(self, seconds: float) -> None:
        self.listen(max(0, min(seconds, self._next_frame - time.perf_counter())))

    def _hurry_clicks(self) -> None:
        """The pace is dropped while a click's keys are read, or a far cell would take seconds."""
        keyboard = self.devices.keyboard
        self._is_walking &= bool(keyboard.script)
        is_clicked = bool(keyboard.typed) and isinstance(keyboard.typed[0], Click)
        if (self._is_walking or is_clicked) and self._takes_clicks():
            self.frontend.pacer.cut_short()

    def _takes_clicks(self) -> bool:
        rule, line = self.settings.click, self.machine.control.statement.line
        return rule is not None and self._takes_keys() and line.number in rule.lines

    def _takes_keys(self) -> bool:
        return self.session.running and not self.devices.editor.reading

    def _remap(self, key: Key) -> Key:
        if isinstance(key, Click):
            self._is_walking = True
            return key.delivered(self.machine) if self._takes_keys() else IDLE
        if not self.session.running:
            return key
        return self.settings.remap(key, in_line=self.devices.editor.reading)

    def message(self) -> str:
        """What the user should be reading now, besides the screen."""
        if time.perf_counter() < self._message_ends:
            return self._message
        return "Paused" if self.frontend.paused else ""

    def say(self, text: str, seconds: float = _MESSAGE_SECONDS) -> None:
        self._message = text
        self._message_ends = time.perf_counter() + seconds

    def toggle_pause(self) -> None:
        self.frontend.paused = not self.frontend.paused
        self._message_ends = 0

    def held_pace(self) -> str:
        """The name of the speed, while it holds the program back."""
        pacer = self.frontend.pacer
        return pacer.speed.text if self.session.running and pacer.is_holding else ""

    def change_speed(self, faster: bool) -> None:
        self.rush(False)
        pacer = self.frontend.pacer
        self._first_speed = self._first_speed or pacer.speed
        pacer.set_speed(next_speed(pacer.speed, faster, self._first_speed))
        can_save = self.listing and self.saving_keys
        saving = f". {self.saving_keys} keeps it for this listing." if can_save else ""
        self.say(f"Speed: {pacer.speed.name}{saving}")

    def rush(self, is_held: bool) -> None:
        """The key for full speed has gone down, or up."""
        if is_held and not self._usual_speed:
            self._usual_speed = self.frontend.pacer.speed
            self.frontend.pacer.set_speed(MAX)
        elif not is_held and self._usual_speed:
            self.frontend.pacer.set_speed(self._usual_speed)
            self._usual_speed = None

    def save_speed(self) -> None:
        self.rush(False)
        speed = self.frontend.pacer.speed
        try:
            if not self.listing:
                raise ValueError("no listing was named at the start")
            self.say(f"Saved speed {speed.text} in {save_speed(self.listing, speed).name}")
        except ValueError as error:
            self.say(f"The speed cannot be saved: {error}")

    def save_screenshot(self) -> None:
        stem = self.listing.stem if self.listing else "gwbasic"
        picture = encode_png(*render(self.devices.display))
        try:
            self.say(f"Saved {keep(stem + '-', '.png', picture)}")
        except OSError as error:
            self.say(f"The screenshot cannot be saved: {error.strerror}")
