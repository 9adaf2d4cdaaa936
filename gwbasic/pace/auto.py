"""`auto`: time is owed for motion, for delay loops and for play, and for nothing else.

Each statement is watched by its role: it idles, polls, draws, reads typing, or only computes.
"""

from functools import partial

from gwbasic.pace.account import Account, Role
from gwbasic.pace.attention import Attention
from gwbasic.pace.drawing import Drawer
from gwbasic.pace.idling import Idler
from gwbasic.pace.keeper import Debt, Keeper
from gwbasic.pace.loops import IdleLoop, LoopFinder
from gwbasic.pace.polling import Poller
from gwbasic.pace.steering import is_poll, is_typing
from gwbasic.program.declarations import Effect
from gwbasic.program.effects import builtin_of, effects_of
from gwbasic.runtime.code import Step
from gwbasic.runtime.machine import Machine


class AutoKeeper(Keeper):
    def __init__(self, machine: Machine) -> None:
        super().__init__(machine)
        self._attention = Attention(machine)
        self._account = Account(machine, self._meter, self._attention, self._owe)
        self._forget()
        machine.code.on_reset.append(self._forget)

    def _forget(self) -> None:
        self._finder = LoopFinder(self._machine.program.layout, self._machine.variables.full_name)
        self._roles: dict[int, Role | None] = {}
        self._idlers: dict[IdleLoop, Idler] = {}
        self._account.ran.clear()
        self._attention.attend()

    def collect(self) -> Debt:
        self._attention.review()
        return super().collect()

    def rest(self) -> None:
        self._account.rest()

    def note_key(self) -> None:
        self._account.note_key()

    def _watch(self, pc: int, step: Step) -> Step:
        if pc not in self._roles:
            role = self._own_role(pc)
            if loop := self._finder.idle_loop(pc):
                idler = self._idlers.setdefault(loop, Idler(self._account, loop))
                role = partial(idler.run, pc, role or partial(self._compute, pc))
            self._roles[pc] = role
        role = None if pc in self._attention.trusted else self._roles[pc]
        if role is None and not self._attention.is_metering:
            return step
        journal, watch = self._journal, role or partial(self._compute, pc)
        return lambda: step() if journal.rewound else watch(step)

    def _own_role(self, pc: int) -> Role | None:
        layout = self._finder.layout
        statement = layout.statements[pc]
        effects, builtin = effects_of(statement), builtin_of(statement.node)
        if is_typing(effects):
            return partial(self._read, pc)
        # A function such as POINT only reads the screen.
        own = builtin.effects | builtin.sometimes[0] if builtin else Effect.NONE
        draws = own & (Effect.TEXT | Effect.SCREEN) or effects & Effect.POKES
        is_for_file = effects & Effect.FILES and not effects & Effect.DISK
        role = Drawer(self._account, pc).run if draws and not is_for_file else None
        if statement.head == "WEND":  # It tests its WHILE's condition.
            statement = layout.statements[layout.partners.get(pc, pc)]
            effects = effects_of(statement)
        if is_poll(statement) or effects & (Effect.CLOCK | Effect.PORTS):
            poller = Poller(self._account, self._finder, pc)
            return partial(poller.run, role or partial(self._compute, pc))
        return role

    def _compute(self, pc: int, step: Step) -> int | None:
        result = step()
        self._account.spend(pc, result)
        return result

    def _read(self, pc: int, step: Step) -> int | None:
        """INPUT$ may take no key, and read a file instead."""
        keys = self._account.waiting_keys
        result = step()
        if self._account.waiting_keys < keys:
            self.rest()
            self.note_key()
        else:
            self._attention.tire(pc)
        return result
