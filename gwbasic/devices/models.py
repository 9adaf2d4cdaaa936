"""The computers that GW-BASIC came with, and all that sets them apart."""

from enum import Enum
from typing import NamedTuple

from gwbasic.devices.video.modes import PCJR_VIDEO, TANDY_VIDEO, VGA, VideoAdapter


class Feature(Enum):
    """What a PC lacks, in the words of the notice that another computer is needed."""

    SOUND_SWITCHES = "SOUND or BEEP with ON or OFF"
    SOUND_CHIP = "the three voices and the noise"
    VIDEO_MEMORY = "CLEAR's fourth argument"
    SCREEN_ERASE = "SCREEN's fifth argument"
    MORE_FUNCTION_KEYS = "F11 and F12"


class Model(NamedTuple):
    #: As `--machine` takes it.
    name: str
    title: str
    adapter: VideoAdapter
    #: Bytes by which programs know it, at their addresses.
    marks: dict[int, int]
    features: frozenset[Feature] = frozenset()
    #: Whether BASIC starts as after SOUND ON, and plays voices even after SOUND OFF.
    voices_always: bool = False
    #: The width of the screen at the start.
    columns: int = 80
    #: Whether BSAVE writes its header again after the data.
    repeats_header: bool = False

    @property
    def has_chip(self) -> bool:
        return Feature.SOUND_CHIP in self.features

    @property
    def function_keys(self) -> int:
        return 12 if Feature.MORE_FUNCTION_KEYS in self.features else 10


PC = Model(
    "pc",
    "a PC",
    VGA,
    # An AT, whose EGA has 256 KB and an enhanced colour monitor.
    {0xFFFFE: 0xFC, 0x487: 0x60, 0x488: 9},
)
TANDY = Model(
    "tandy",
    "a Tandy 1000",
    TANDY_VIDEO,
    {0xFFFFE: 0xFF, 0xFC000: 0x21},
    frozenset(Feature),
    voices_always=True,
    repeats_header=True,
)
PCJR = Model(
    "pcjr",
    "a PCjr",
    PCJR_VIDEO,
    {0xFFFFE: 0xFD},
    frozenset(Feature) - {Feature.MORE_FUNCTION_KEYS},
    columns=40,
)

MODELS = {model.name: model for model in (PC, TANDY, PCJR)}
