"""Plays the speaker's tones through pygame's mixer, or not at all if there is no device."""

import contextlib
import threading
import time

import pygame

from gwbasic.devices.sound.speaker import STOP, Tone
from gwbasic.devices.sound.synthesiser import SAMPLE_RATE, Synthesiser
from gwbasic.frontends.window import quiet_stderr

_CHUNK = SAMPLE_RATE // 16
#: At the end of a run, how long the last tones may take to sound.
_LAST_TONES = 0.3


class Sound:
    """A thread feeds the mixer, so that music goes on through a long statement."""

    def __init__(self) -> None:
        self.muted = False
        self._synthesiser = Synthesiser()
        self._channel: pygame.mixer.Channel | None = None
        self._opened = False
        self._closing = False
        self._changed = threading.Condition()

    def play(self, tone: Tone) -> None:
        if tone != STOP and not self._opened:
            self._open()
        if self._channel and (tone == STOP or not self.muted):
            with self._changed:
                self._synthesiser.add(tone)
                if tone == STOP:
                    self._channel.stop()
                self._changed.notify()

    def toggle_mute(self) -> None:
        self.muted = not self.muted
        self.play(STOP)

    def close(self) -> None:
        if self._channel:
            end = time.perf_counter() + _LAST_TONES
            while (
                self._synthesiser.busy or self._channel.get_busy()
            ) and time.perf_counter() < end:
                time.sleep(0.01)
            with self._changed:
                self._closing = True
                self._changed.notify()
            pygame.mixer.quit()

    def _open(self) -> None:
        self._opened = True
        with contextlib.suppress(pygame.error, NotImplementedError), quiet_stderr():
            pygame.mixer.init(SAMPLE_RATE, -16, 1, 512, allowedchanges=0)
            self._channel = pygame.mixer.Channel(0)
            threading.Thread(target=self._feed, args=(self._channel,), daemon=True).start()

    def _feed(self, channel: pygame.mixer.Channel) -> None:
        with self._changed:
            while not self._closing:
                if queued := channel.get_queue():
                    _start_if_stranded(channel, queued)
                    self._changed.wait(_CHUNK / SAMPLE_RATE / 4)
                elif not self._synthesiser.busy:
                    self._changed.wait()
                elif samples := self._synthesiser.read(_CHUNK):
                    channel.queue(pygame.mixer.Sound(buffer=samples))


def _start_if_stranded(channel: pygame.mixer.Channel, queued: pygame.mixer.Sound) -> None:
    """pygame never starts a chunk that was queued just as the last one ended.

    Silence alone does not show that: it also lasts while the mixer's thread waits for the GIL to
    start the next chunk. To stop a spare channel is to wait until that thread has done so.
    """
    if not channel.get_busy():
        pygame.mixer.Channel(1).stop()
        if channel.get_queue() is queued and not channel.get_busy():
            channel.play(queued)
