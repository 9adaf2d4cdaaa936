"""INT 21h, but for files: the console, the clock, drives and vectors."""

from datetime import datetime

from gwbasic.devices.computer import Devices
from gwbasic.devices.memory import resident
from gwbasic.dos.processor import ZERO, Processor
from gwbasic.dos.services.table import service
from gwbasic.dos.services.video import teletype
from gwbasic.errors import BasicError

DOS = 0x21
FAILED = 0xFF
_VERSION = 5
_SECTOR, _CLUSTER_SECTORS = 512, 64
#: Listings multiply the counts as signed numbers.
_MOST_CLUSTERS = 0x7FFF


def drive_name(devices: Devices, number: int) -> bytes:
    """For 1, A:. For 0, the current drive."""
    return b"%c:" % min(number + 64, 255) if number else devices.disk.drive.encode() + b":"


def _key(devices: Devices) -> int:
    """An extended key comes as a zero, and then its code."""
    text = devices.dos.half_key or devices.keyboard.next_key(expand=False).text
    devices.dos = devices.dos._replace(half_key=text[1:])
    return text[0]


def _has_key(devices: Devices) -> bool:
    return bool(devices.dos.half_key or devices.keyboard.buffered())


@service(DOS, 0x01, 0x07, 0x08)
def read_character(cpu: Processor, devices: Devices) -> None:
    cpu.al = _key(devices)
    if cpu.ah == 0x01:
        teletype(devices, bytes((cpu.al,)))


@service(DOS, 0x02)
def write_character(cpu: Processor, devices: Devices) -> None:
    cpu.al = cpu.dl
    teletype(devices, bytes((cpu.dl,)))


@service(DOS, 0x05)
def print_character(cpu: Processor, devices: Devices) -> None:
    devices.printer.send(bytes((cpu.dl,)), 255, feed=False)


@service(DOS, 0x06)
def direct_console(cpu: Processor, devices: Devices) -> None:
    if cpu.dl != 0xFF:
        return write_character(cpu, devices)
    has_key = _has_key(devices)
    cpu.al = _key(devices) if has_key else 0
    cpu.set_flag(ZERO, not has_key)


@service(DOS, 0x09)
def write_string(cpu: Processor, devices: Devices) -> None:
    teletype(devices, cpu.read(cpu.ds, cpu.dx, 0x10000).partition(b"$")[0])


@service(DOS, 0x0B)
def check_keys(cpu: Processor, devices: Devices) -> None:
    cpu.al = 0xFF * _has_key(devices)


@service(DOS, 0x0C)
def flush_and_read(cpu: Processor, devices: Devices) -> None:
    devices.keyboard.refill([])
    if cpu.al in (0x01, 0x06, 0x07, 0x08):
        cpu.ah = cpu.al
        (direct_console if cpu.al == 0x06 else read_character)(cpu, devices)


@service(DOS, 0x0D)
def reset_disks(cpu: Processor, devices: Devices) -> None:
    devices.files.flush()


@service(DOS, 0x0E)
def choose_drive(cpu: Processor, devices: Devices) -> None:
    cpu.al = 26
    if devices.disk.is_folder(name := drive_name(devices, cpu.dl + 1)):
        devices.disk.choose_drive(name[:1])


@service(DOS, 0x19)
def current_drive(cpu: Processor, devices: Devices) -> None:
    cpu.al = ord(devices.disk.drive) - ord("A")


@service(DOS, 0x1A)
def set_transfer_area(cpu: Processor, devices: Devices) -> None:
    devices.dos = devices.dos._replace(transfer_area=(cpu.ds, cpu.dx))


@service(DOS, 0x2F)
def get_transfer_area(cpu: Processor, devices: Devices) -> None:
    cpu.es, cpu.bx = devices.dos.transfer_area


@service(DOS, 0x25)
def set_vector(cpu: Processor, devices: Devices) -> None:
    cpu.write(0, 4 * cpu.al, (cpu.ds << 16 | cpu.dx).to_bytes(4, "little"))


@service(DOS, 0x35)
def get_vector(cpu: Processor, devices: Devices) -> None:
    cpu.bx, cpu.es = cpu.word(0, 4 * cpu.al), cpu.word(0, 4 * cpu.al + 2)


@service(DOS, 0x2A)
def get_date(cpu: Processor, devices: Devices) -> None:
    now = devices.clock.now()
    cpu.cx, cpu.dh, cpu.dl, cpu.al = now.year, now.month, now.day, now.isoweekday() % 7


@service(DOS, 0x2C)
def get_time(cpu: Processor, devices: Devices) -> None:
    now = devices.clock.now()
    cpu.ch, cpu.cl, cpu.dh, cpu.dl = now.hour, now.minute, now.second, now.microsecond // 10_000


@service(DOS, 0x2B, 0x2D)
def set_date_or_time(cpu: Processor, devices: Devices) -> None:
    now = devices.clock.now()
    try:
        if cpu.ah == 0x2B:
            moment = datetime.combine(datetime(cpu.cx, cpu.dh, cpu.dl), now.time())
        else:
            moment = datetime(*now.timetuple()[:3], cpu.ch, cpu.cl, cpu.dh, 10_000 * cpu.dl)
    except ValueError:
        cpu.al = FAILED
    else:
        devices.clock.set(moment)
        cpu.al = 0


@service(DOS, 0x30)
def version(cpu: Processor, devices: Devices) -> None:
    cpu.ax, cpu.bx, cpu.cx = _VERSION, 0xFF00, 0


@service(DOS, 0x2E, 0x33, 0x54)
def settings(cpu: Processor, devices: Devices) -> None:
    """VERIFY and BREAK stay off."""
    if cpu.ax == 0x3300:
        cpu.dl = 0
    elif cpu.ah == 0x54:
        cpu.al = 0


@service(DOS, 0x36)
def free_space(cpu: Processor, devices: Devices) -> None:
    try:
        free = devices.disk.free_space(drive_name(devices, cpu.dl))
    except BasicError:
        cpu.ax = 0xFFFF
        return
    cpu.ax, cpu.cx, cpu.dx = _CLUSTER_SECTORS, _SECTOR, _MOST_CLUSTERS
    cpu.bx = min(free // (_SECTOR * _CLUSTER_SECTORS), _MOST_CLUSTERS)


@service(DOS, 0x51, 0x62)
def program_prefix(cpu: Processor, devices: Devices) -> None:
    cpu.bx = resident.PREFIX
