"""What reaches the sound card, which SDL's disk driver writes to a file."""

import array
import os
import subprocess
import sys

import pytest
from desktop import PATIENCE

#: The long sums keep the GIL from the mixer's thread, as a busy program does.
BUSY_PLAYER = """
import pygame
from gwbasic.devices.sound.speaker import Tone
from gwbasic.frontends.window.sound import Sound

sound = Sound()
sound.play(Tone(441, 1))
channel = pygame.mixer.Channel(0)
quiet = 0
while quiet < 20:
    sum(range(300_000))
    playing = sound._synthesiser.busy or channel.get_queue() or channel.get_busy()
    quiet = 0 if playing else quiet + 1
sound.close()
"""


def test_a_busy_program_loses_none_of_its_music(tmp_path):
    environment = os.environ | {"SDL_AUDIODRIVER": "disk"}
    command = [sys.executable, "-c", BUSY_PLAYER]
    subprocess.run(command, cwd=tmp_path, env=environment, check=True, timeout=PATIENCE)
    samples = array.array("h", (tmp_path / "sdlaudio.raw").read_bytes())
    assert len(samples) - samples.count(0) == pytest.approx(44_100, rel=0.03)
