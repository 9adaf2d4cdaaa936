"""Routines are given in hexadecimal, with their instructions in a comment."""

import sys

import pytest
from basic import numbered, output, run

from gwbasic import Interpreter, Stop

pytest.importorskip("unicorn")


def poked(code, segment="&H6000"):
    """BASIC that puts a routine at offset 0 of a segment, and leaves DEF SEG there."""
    digits = code.replace(" ", "")
    return (
        f'DEFINT A-Z:DEF SEG={segment}:P=0:H$="{digits}"\n'
        'FOR I=1 TO LEN(H$)/2:POKE I-1,VAL("&H"+MID$(H$,2*I-1,2)):NEXT\n'
    )


def interrupt(number, *calls, before=""):
    """BASIC that makes each call with AX to DX, and prints them and the carry afterwards."""
    # mov bp,sp; mov si,[bp+4]; AX to DX from [si]; int; AX to DX to [si]; sbb ax,ax; store; retf 2
    load, store = "8B04 8B5C02 8B4C04 8B5406", "8904 895C02 894C04 895406 19C0 894408"
    source = poked(f"89E5 8B7604 {load} CD{number:02X} {store} CA0200") + f"DIM R(4):{before}\n"
    for call in calls:
        source += "".join(f"R({at})={value}:" for at, value in enumerate((*call, 0, 0, 0)[:4]))
        source += 'CALL P(R(0)):FOR I=0 TO 4:PRINT HEX$(R(I));" ";:NEXT:PRINT\n'
    return source


def registers(*arguments, before="", **options):
    return [
        line.strip()
        for line in output(interrupt(*arguments, before=before), **options).splitlines()
    ]


# mov bp,sp; mov bx,[bp+4]; inc word [bx]; retf 2
INCREMENT = "89E5 8B5E04 FF07 CA0200"


@pytest.mark.parametrize("segment", ["&H6000", "&H4B", "&H1700", "&H2000"])
def test_a_routine_changes_its_argument_wherever_it_lies(segment):
    source = poked(INCREMENT, segment) + "DIM A(15000):FOR I=0 TO 15000 STEP 5000:CALL P(A(I)):NEXT"
    assert output(source + ":CALL P(N):CALL P(N):PRINT N;A(0);A(15000)") == " 2  1  1 \n"


@pytest.mark.parametrize("padding", ["", "'", "'x"])
def test_a_routine_copies_arrays_that_span_many_pages(padding):
    # mov bp,sp; mov si,[bp+6]; mov di,[bp+4]; mov cx,6004; rep movsw; retf 4
    source = (
        poked("89E5 8B7606 8B7E04 B97417 F3A5 CA0400")
        + f"""
        DIM A#(1500),B#(1500):FOR K=1 TO 3:N=0{padding}
        FOR I=0 TO 1500:A#(I)=((I+K) MOD 3)/7#:NEXT:CALL P(A#(0),B#(0))
        FOR I=0 TO 1500:N=N-(A#(I)=B#(I)):NEXT:PRINT N;:NEXT
        """
    )
    assert output(source).split() == ["1501"] * 3


def test_calls_passes_segments_too():
    # mov bp,sp; les bx,[bp+4]; inc word [es:bx]; retf 4
    assert output(poked("89E5 C45E04 26FF07 CA0400") + "N=4:CALLS P(N):PRINT N") == " 5 \n"


def test_code_in_an_array_is_run_afresh_when_it_changes():
    # mov word [bx],n; retf
    source = "DIM C%(2):C%(0)=&H7C7:C%(2)=&HCB:DEF USR=VARPTR(C%(0))\n"
    assert output(source + "C%(1)=7:PRINT USR(0);:C%(1)=9:PRINT USR(0)") == " 7  9 \n"


def test_a_routine_finds_its_own_address_below_the_stack():
    # mov bp,sp; mov ax,[bp-4]; mov bx,[bp+4]; mov [bx],ax; retf 2
    source = poked("0000 89E5 8B46FC 8B5E04 8907 CA0200")
    assert output(source + "P=2:CALL P(N):PRINT N") == " 2 \n"


def test_usr_has_its_argument_in_the_accumulator():
    # inc byte [bx+3] (the exponent); retf
    source = poked("FE4703 CB") + "DEF USR3=0:PRINT USR3(1.5);USR3(1/3#):PRINT USR(1)"
    assert output(source) == " 3  .6666666666666667 \nIllegal function call in 30\n"


def test_a_string_is_changed_in_place():
    # mov bx,dx; mov bx,[bx+1]; and byte [bx],0DFh; retf
    source = poked("89D3 8B5F01 8027DF CB") + 'DEF USR=0:A$="abc"+"":PRINT USR(A$);A$;USR("x"+"y")'
    assert output(source) == "AbcAbcXy\n"


def test_a_string_in_the_programs_text_is_changed_but_not_that_text():
    # mov bp,sp; mov bx,[bp+4]; mov bx,[bx+1]; inc byte [bx]; retf 2
    source = poked("89E5 8B5E04 8B5F01 FE07 CA0200")
    assert output(source + 'FOR I=1 TO 2:A$="aa":CALL P(A$):PRINT A$;:NEXT:PRINT') == "baba\n"


@pytest.mark.parametrize(("one", "other"), [("A$", "B$"), ("T$(1)", "T$(9)"), ("T$(1)", "A$")])
def test_a_routine_swaps_descriptors(one, other):
    # mov bp,sp; mov si,[bp+6]; mov di,[bp+4]; mov cx,3
    # again: mov al,[si]; xchg al,[di]; mov [si],al; inc si; inc di; loop again; retf 4
    source = poked("89E5 8B7606 8B7E04 B90300 8A04 8605 8804 46 47 E2F6 CA0400")
    source += f'{one}="one"+"":{other}="three":CALL P({one},{other}):N=FRE("")>0\n'
    assert output(source + f"PRINT {one};{other}") == "threeone\n"


def test_video_memory_and_the_bios_data_are_live():
    # mov ax,0B800h; mov es,ax; xor di,di; mov ds,di; mov al,[44Ah]; mov ah,1Eh; mov cx,3; rep stosw
    source = poked("B800B8 8EC0 31FF 8EDF A04A04 B41E B90300 F3AB CB")
    assert output(source + "CALL P:LOCATE 2:PRINT SCREEN(1,3);SCREEN(1,3,1)") == " 80  30 \n"


def test_the_bios_has_a_cursor_of_its_own():
    """As GW-BASIC 3.20 answers."""
    # mov ah,2; mov dx,0A14h; int 10h; mov ax,941h; mov bx,1Eh; mov cx,3; int 10h; retf
    source = poked("B402 BA140A CD10 B84109 BB1E00 B90300 CD10 CB")
    assert output(source + "CALL P:PRINT CSRLIN;SCREEN(11,23)") == " 1  65 \n"


def test_a_long_routine_keeps_its_flags_and_registers_across_slices():
    # mov cx,0; again: add ax,cx; adc dx,ax; rcl dx,1; adc ax,0; loop again; mov [bx],dx; retf
    source = (
        poked("31C0 31D2 B90000 01C8 11C2 D1D2 150000 E2F5 8917 CB")
        + "DEF USR=0:PRINT HEX$(USR(0))"
    )
    ax = dx = 0
    for cx in (0, *range(65535, 0, -1)):
        carry, ax = divmod(ax + cx, 65536)
        carry, dx = divmod(dx + ax + carry, 65536)
        carry, dx = divmod(2 * dx + carry, 65536)
        ax = (ax + carry) % 65536
    assert output(source) == f"{dx:X}\n"


def test_video_services():
    calls = [("&HF00",), ("&H1A00",), ("&H601", "&H1700", 0, "&H34F")]
    assert registers(0x10, *calls)[:2] == ["5003 0 0 0 0", "1A 8 0 0 0"]
    source = interrupt(0x10, ("&H701", "&H1700", "&H901", "&HB02"), before='LOCATE 10:PRINT "abcd"')
    source = source.replace(":FOR I=0 TO 4", ":PRINT SCREEN(11,2);SCREEN(10,2,1);SCREEN(10,4):END")
    assert output(source).split()[1:] == ["98", "23", "100"]
    assert (
        registers(0x10, ("&HC02", 0, 5, 90), ("&HD00", 0, 5, 90), before="SCREEN 1")[1][:3] == "D02"
    )


def test_keys_come_with_their_scan_codes_and_no_macros():
    lines = registers(0x16, ("&H100",), (0,), (0,), keys="a{F1}")
    assert [line.split()[0] for line in lines] == ["1E61", "1E61", "3B00"]


def test_a_routine_waits_for_a_key_and_repeats_nothing():
    # mov bp,sp; mov bx,[bp+4]; inc word [bx]; mov ah,0; int 16h; add [bx],al; retf 2
    source = poked("89E5 8B5E04 FF07 B400 CD16 0007 CA0200") + "CALL P(N):PRINT N"
    with Interpreter(numbered(source)) as basic:
        assert basic.run() is basic.run() is Stop.WAITING
        basic.type("A")
        assert basic.run() is Stop.ENDED and basic.output == " 66 \n"


def test_clock_version_and_drive():
    lines = registers(0x21, ("&H2A00",), ("&H3000",), ("&H1900",))
    assert lines == ["2A05 0 7C3 605 0", "5 FF00 0 0 0", "1902 0 0 0 0"]


def test_files_are_found_and_read_but_only_on_the_drives(tmp_path):
    (tmp_path / "home").mkdir()
    (tmp_path / "home/one.txt").write_bytes(b"HELLO")
    (tmp_path / "OUT.TXT").write_bytes(b"SECRET")
    names = 'N$="*.TXT"+CHR$(0)+"ONE.TXT"+CHR$(0)+"..\\OUT.TXT"+CHR$(0):B$=SPACE$(43)\n'
    at = "DEF SEG:DEF FNA(V)=CVI(CHR$(PEEK(V+1))+CHR$(PEEK(V+2)))\n"
    before = names + at + "N=FNA(VARPTR(N$)):B=FNA(VARPTR(B$)):DEF SEG=&H6000"
    calls = [("&H1A00", 0, 0, "B"), ("&H4E00", 0, 0, "N"), ("&H4F00",), ("&H3D00", 0, 0, "N+14")]
    calls += [("&H3D00", 0, 0, "N+6"), ("&H3F00", 5, 9, "B")]
    source = interrupt(0x21, *calls, before=before) + "PRINT LEFT$(B$,5);MID$(B$,31,7)"
    *lines, last = output(source, folder=tmp_path / "home").splitlines()
    results = [line.split()[::4] for line in lines[1:]]
    assert results == [["0", "0"], ["12", "FFFF"], ["3", "FFFF"], ["5", "0"], ["5", "0"]]
    assert last == "HELLOONE.TXT"


def test_a_program_may_install_its_own_handler():
    # int 60h; retf; mov word [bx],5; iret
    source = poked("CD60 CB C7070500 CF") + "DEF USR=0:DEF SEG=0:POKE 384,3:POKE 387,&H60\n"
    assert output(source + "DEF SEG=&H6000:PRINT USR(0)") == " 5 \n"


@pytest.mark.parametrize(
    ("code", "cause"),
    [
        ("B44B CD21 CB", "INT 21h with AH=4Bh"),
        ("B81300 CD10 CB", "video mode 13h"),
        ("0F0B", "an instruction that the processor does not have, at 6000:0000"),
        ("EA0000FFFF", "a routine of the ROM"),
        ("31C9 F7F1", "divided by zero"),
        ("00", "no machine code at 6000:0000"),
    ],
)
def test_a_fault_is_named_and_can_be_trapped(code, cause):
    assert cause in run(poked(code) + "CALL P").machine.control.error.detail
    source = poked(code) + "ON ERROR GOTO 40:CALL P\nPRINT ERR:POKE 0,&HCB:CALL P:END"
    assert output(source) == " 5 \n"


def test_an_endless_routine_yields_to_break():
    session = run().session
    session.load_bytes(numbered(poked("EBFE") + "CALL P"), "T.BAS")
    session.start()
    for _ in range(5):
        session.advance(100)
        session.machine.devices.clock.hurry()
    assert session.running
    session.machine.devices.keyboard.break_requested = True
    assert session.advance(100).name == "BROKEN"


def test_an_endless_routine_yields_to_a_limit():
    with Interpreter(numbered(poked("EBFE") + "CALL P")) as basic:
        assert (basic.run(max_statements=3000), basic.line) == (Stop.PAUSED, 30)


def test_a_routine_that_waits_for_the_next_tick_ends():
    # xor ax,ax; mov ds,ax; mov ax,[46Ch]; again: cmp ax,[46Ch]; je again; retf
    assert output(poked("31C0 8ED8 A16C04 3B066C04 74FA CB") + 'CALL P:PRINT "ON"') == "ON\n"


def test_without_unicorn_the_extra_is_named(monkeypatch):
    for name in [name for name in sys.modules if name.startswith(("unicorn", "gwbasic.dos.r"))]:
        monkeypatch.setitem(sys.modules, name, None)
    assert "pip install" in run(poked("CB") + "CALL P").machine.control.error.detail


def test_the_letters_types_and_the_program_prefix_can_be_peeked():
    source = "DEFINT B:DEFSTR Z:PRINT PEEK(1190);PEEK(1191);PEEK(1215);\n"
    source += "DEF SEG=PEEK(800)+256*PEEK(801):PRINT HEX$(PEEK(0))"
    assert output(source) == " 4  2  3 CD\n"
