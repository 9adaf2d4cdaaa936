"""The I/O ports that listings use. No other port does anything."""

from typing import Any, final

from gwbasic.devices.clock import TIMER_HERTZ, Clock
from gwbasic.devices.input.keyboard import Keyboard
from gwbasic.devices.input.pointers import Joystick
from gwbasic.devices.serial.card import SerialCard
from gwbasic.devices.sound.chip import SoundChip
from gwbasic.devices.sound.speaker import ENDLESS, Speaker, Tone
from gwbasic.devices.video import registers
from gwbasic.devices.video.registers import NOTHING, Registers
from gwbasic.support.marks import compilable

_DMA = range(9)
_TIMER_0, _TIMER_2, _TIMER_CONTROL = 0x40, 0x42, 0x43
_KEYBOARD, _SPEAKER = 0x60, 0x61
_GAME = 0x201
_PRINTER_STATUS, _PRINTER_READY = 0x379, 0xDF
_VIDEO_STATUS, _MONO_STATUS = 0x3DA, 0x3BA

_SPEAKER_ON = 3
_RETRACE = 8
#: Drawing, between two lines, and between two frames. Each look finds the next, so that a loop
#: which waits for any of them ends at once.
_BEAM = (0, 1, _RETRACE | 1)
_FRAME_SECONDS = 1 / 60


@final
class Ports:
    __slots__ = (
        *("video", "keyboard", "clock", "speaker", "joystick", "serial", "chip", "_beam"),
        *("_speaker_bits", "_divisor", "_high_byte_next"),
    )

    def __init__(
        self,
        video: Registers,
        keyboard: Keyboard,
        clock: Clock,
        speaker: Speaker,
        joystick: Joystick,
    ) -> None:
        self.video = video
        self.keyboard = keyboard
        self.clock = clock
        self.speaker = speaker
        self.joystick = joystick
        #: The serial cards, by their first port.
        self.serial: dict[int, SerialCard] = {}
        self.chip = SoundChip(speaker)
        self._beam = 0
        self._speaker_bits = 0
        self._divisor = 1331  # As the BIOS's beep leaves it.
        # The timer chip passes a count as two bytes, the low one first.
        self._high_byte_next = False

    @compilable
    def read(self, port: int) -> int:
        """INP."""
        if port == _KEYBOARD:
            return self.keyboard.read_scan_code()
        if port == _SPEAKER:
            return self._speaker_bits
        if port in (_VIDEO_STATUS, _MONO_STATUS):
            self.video.attribute_value_next = False
            self._beam = (self._beam + 1) % len(_BEAM)
            return _BEAM[self._beam]
        if port in registers.PORTS:
            return self.video.read(port)
        return self._read_other(port)

    def _read_other(self, port: int) -> int:
        if port == _TIMER_0:
            count = -int(self.clock.elapsed() * TIMER_HERTZ)
            return count >> self._next_byte() & 255
        if port == _GAME:
            # A button that is down clears its bit: A1, A2, B1, B2 from bit 4 up.
            down = (self.joystick.is_down(trigger) for trigger in (0, 2, 1, 3))
            return NOTHING - sum(pressed << bit for bit, pressed in enumerate(down, 4))
        if port == _PRINTER_STATUS:
            return _PRINTER_READY
        if card := self.serial.get(port & ~7):
            return card.read_register(port & 7)
        return 0 if port in _DMA else NOTHING

    @compilable
    def write(self, port: int, value: int) -> None:
        """OUT."""
        if port in registers.PORTS:
            self.video.write(port, value)
        elif card := self.serial.get(port & ~7):
            card.write_register(port & 7, value)
        elif port == _TIMER_CONTROL:
            self._high_byte_next = False
        elif port == _TIMER_2:
            shift = self._next_byte()
            self._divisor = self._divisor & ~(255 << shift) | value << shift
            if shift and self._sounding():
                self._retune()
        elif port == _SPEAKER:
            sounded, self._speaker_bits = self._sounding(), value
            if self._sounding() != sounded:
                self._retune()

    @compilable
    def test(self, port: int, mask: int, inverted: int) -> bool:
        """One look of WAIT. To wait for the retrace takes until the next frame: it paces games."""
        if port != _VIDEO_STATUS or mask != _RETRACE:
            return bool((self.read(port) ^ inverted) & mask)
        if not inverted & _RETRACE:
            self._await_frame()
        return True

    def _await_frame(self) -> None:
        # The margin keeps a jump that lands exactly on a frame from finding that frame again.
        late = (self.clock.elapsed() + 1e-6) % _FRAME_SECONDS
        self.clock.wait(_FRAME_SECONDS - late + 1e-6)

    @compilable
    def _next_byte(self) -> int:
        """How far the next byte of a count is shifted."""
        self._high_byte_next = not self._high_byte_next
        return 0 if self._high_byte_next else 8

    @compilable
    def _sounding(self) -> bool:
        return self._speaker_bits & _SPEAKER_ON == _SPEAKER_ON

    def _retune(self) -> None:
        self.speaker.stop()
        if self._sounding():
            self.speaker.sound(Tone(TIMER_HERTZ / (self._divisor or 0x10000), ENDLESS))

    def save(self) -> object:
        own = self._beam, self._speaker_bits, self._divisor, self._high_byte_next
        return own, self.video.save(), self.chip.save()

    def restore(self, state: Any) -> None:
        self._beam, self._speaker_bits, self._divisor, self._high_byte_next = state[0]
        self.video.restore(state[1])
        self.chip.restore(state[2])
