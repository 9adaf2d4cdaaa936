"""Keyboard, pen and joystick."""

from gwbasic.compiler.compiler import Compiler
from gwbasic.compiler.registry import function, function_builder, ranged, statement
from gwbasic.compiler.tree import Apply, Value
from gwbasic.devices.computer import Devices
from gwbasic.devices.input.keyboard import Keyboard
from gwbasic.numbers.kinds import Kind
from gwbasic.program.declarations import Effect
from gwbasic.runtime.machine import Machine
from gwbasic.support.marks import compilable


@compilable
def _pace(machine: Machine) -> None:
    """A game that is steered by pen or stick has no INKEY$ by which to be paced."""
    keyboard = machine.devices.keyboard
    if keyboard.free_looks:
        keyboard.free_looks -= 1
    elif not machine.devices.journal.replaying:
        machine.devices.host.idle()


@function_builder("INKEY$", "INKEY$", 0, effects=Effect.KEYS | Effect.INPUT, cost=0.92)
def inkey(compiler: Compiler) -> Value:
    """The next key, or "" if none waits. A key with no character gives CHR$(0) and a code."""
    return Value(Kind.STRING, Apply(Keyboard.next_text, compiler.machine.devices.keyboard))


@function("PEN", "PEN(n)", Kind.INTEGER, ranged(0, 9), effects=Effect.KEYS, cost=0.25)
def pen(machine: Machine, number: int) -> int:
    """Reads the light pen, which is the mouse. 0: pressed since last asked; 3: down now.

    1 and 2 are the x and y of the last press, and 6 and 7 its row and column.
    4, 5, 8 and 9 are the same for where it is now.
    """
    _pace(machine)
    return machine.devices.pen.read(number)


@function("STICK", "STICK(n)", Kind.INTEGER, ranged(0, 3), effects=Effect.KEYS, cost=0.23)
@compilable
def stick(machine: Machine, number: int) -> int:
    """Reads a gamepad, from 1 to 255: 0 and 1 are the first one's x and y, 2 and 3 the second's."""
    _pace(machine)
    return machine.devices.joystick.axis(number)


@function("STRIG", "STRIG(n)", Kind.INTEGER, ranged(0, 7), effects=Effect.KEYS, cost=0.3)
@compilable
def strig(machine: Machine, number: int) -> int:
    """True if button A1, B1, A2 or B2 was pressed since last asked: 0, 2, 4, 6; or is down now:
    1, 3, 5, 7.
    """
    _pace(machine)
    trigger, now = divmod(number, 2)
    return -(
        machine.devices.joystick.is_down(trigger)
        if now
        else machine.devices.joystick.was_pressed(trigger)
    )


@statement("strig_switch", "STRIG ON|OFF", effects=Effect.KEYS)
def strig_switch(devices: Devices) -> None:
    """Does nothing: the buttons can always be read."""
