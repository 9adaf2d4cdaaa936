"""Listings in other languages than English."""

import pytest
from basic import numbered, run

from gwbasic import Interpreter
from gwbasic.devices.video.fonts import font
from gwbasic.support.codepages import NUMBERS, code_page
from gwbasic.syntax.encoding import to_code_page

TEXTS = {
    437: ["Größe wählen", "¿Cuántos años tienes?", "Entrez le numéro à côté"],
    850: ["Não há opção", "Vælg én størrelse", "Íslensk þýðing"],
    858: ["Prix: 5 €"],
    852: [
        *("Zadejte číslo řádku", "Výsledek měření", "ještě jednou", "vaše volba", "dobrý večer"),
        *("Wprowadź liczbę, państwo", "Előző műveletek", "Pogrešan unos, pokušaj"),
    ],
    866: ["Привет, мир", "да", "Введите число или нажмите Enter"],
    737: ["Καλημέρα κόσμε", "βάθος μηδέν"],
    857: ["Lütfen bir sayı girin, teşekkürler"],
    775: ["Įveskite skaičių", "Lūdzu ievadiet ķīmisko"],
    862: ["שלום עולם"],
}
CASES = [(page, text) for page, texts in TEXTS.items() for text in texts]


def read(data):
    doubts = []
    text, page = to_code_page(data, warn=lambda row, cause: doubts.append(cause))
    return text, page and page.number, doubts


@pytest.mark.parametrize("page, text", CASES)
def test_utf8_gets_the_page_that_holds_its_letters(page, text):
    listing = f'10 PRINT "{text}"'
    assert read(listing.encode()) == (listing.encode(f"cp{page}"), page, [])


@pytest.mark.parametrize("page, text", CASES)
def test_a_dos_page_is_never_rewritten(page, text):
    data = f'10 PRINT "{text}"'.encode(f"cp{page}")
    assert read(data)[:2] == (data, None)


def test_a_likely_dos_page_is_named():
    (doubt,) = read('10 PRINT "Введите число или нажмите пробел"'.encode("cp866"))[2]
    assert "--codepage 866" in doubt


@pytest.mark.parametrize("text", ["Le café est prêt", "Größe wählen", "don’t", "informação não há"])
def test_windows_1252_is_still_known(text):
    data, page, doubts = read(f'10 PRINT "{text}"'.encode("cp1252"))
    assert code_page(page or 437).decode(data) == f'10 PRINT "{text}"'.replace("’", "'")
    assert "Windows-1252" in doubts[0]


@pytest.mark.parametrize(
    "text", ["Καλημέρα Привет", "你好 “世界” ♥", "Việt Nam", "Križevci Chocò", "مرحبا بالعالم"]
)
def test_utf8_that_no_page_holds_keeps_its_bytes(text):
    program = Interpreter(f'10 INPUT A$:PRINT "{text}";LEN("{text}");A$', "é{Enter}")
    program.run()
    assert program.output == f"? é\n{text} {len(text.encode())} é\n"


def test_a_remark_does_not_cost_the_strings_their_page():
    listing = '10 PRINT "╔é" \' 你好'
    assert read(listing.encode())[0] == b'10 PRINT "\xc9\x82" \' ' + "你好".encode()


def test_a_sign_that_no_page_has_leaves_the_letters_theirs():
    data, page, doubts = read('10 PRINT "žluť ✓"'.encode())
    assert (data, page) == ('10 PRINT "žluť ?"'.encode("cp852"), 852) and "U+2713" in doubts[0]


def test_times_is_an_operator_only_outside_strings():
    assert read('10 PRINT "ø×";2×3'.encode())[0] == '10 PRINT "ø×";2*3'.encode("cp850")


def test_a_page_that_is_given_is_kept():
    program = Interpreter('10 PRINT "č";CHR$(155)', codepage=865)
    program.run()
    assert program.output == "cø\n" and "code page 865" in program.warnings[0]
    with pytest.raises(ValueError, match="437, 737"):
        Interpreter(codepage=1252)


@pytest.mark.parametrize("number", NUMBERS)
def test_each_page_has_its_glyphs_and_keys(number):
    page = code_page(number)
    assert [len(font(height, page)) for height in (8, 14, 16)] == [2048, 3584, 4096]
    assert page.encode(page.characters) == bytes(range(256))


def test_the_screen_the_keys_and_the_printer(tmp_path):
    source = 'SCREEN 2:INPUT A$:LPRINT A$;"ы":PRINT ASC(A$);SCREEN(1,3)'
    result = run(source, "ж{Enter}", codepage=866, printer=tmp_path / "paper")
    assert result.output.split()[-2:] == ["166", "166"]
    assert (tmp_path / "paper").read_text("utf-8") == "жы\n"
    drawn = result.machine.devices.display.active.pixels
    rows = bytes(int("".join(map(str, drawn[640 * y + 16 :][:8])), 2) for y in range(8))
    assert rows == font(8, code_page(866))[8 * 166 :][:8] != font(8)[8 * 166 :][:8]


def test_data_files_and_chained_programs_follow(tmp_path):
    (tmp_path / "NEXT.BAS").write_bytes(numbered('OPEN "I",1,"D":INPUT#1,A$:?A$="ёж"'))
    (tmp_path / "D").write_text("ёж\n", "utf-8")
    assert run('RUN "NEXT"', folder=tmp_path).output == "-1 \n"


def test_the_settings_file_names_the_computer_and_an_argument_outranks_it(tmp_path):
    (tmp_path / "A.BAS").write_bytes(b"10 DEF SEG=&HF000:PRINT CHR$(168);PEEK(&HFFFE)")
    (tmp_path / "a.toml").write_text('codepage = 866\nmachine = "pcjr"')
    for options, expected in ({}, "и 253 \n"), ({"codepage": 437, "machine": "pc"}, "¿ 252 \n"):
        program = Interpreter.from_file(tmp_path / "A.BAS", **options)
        program.run()
        assert (program.output, program.warnings) == (expected, [])


def test_a_faulty_setting_is_named(tmp_path):
    (tmp_path / "A.BAS").write_text("10 END")
    (tmp_path / "A.toml").write_text("codepage = [1]\nmachine = {}")
    first, second = Interpreter.from_file(tmp_path / "A.BAS").warnings
    assert "machine is ignored" in first and "codepage is ignored" in second


def test_variables_and_the_environment_are_in_the_page():
    program = Interpreter('10 B$=ENVIRON$("X")+A$+"ж":N=LEN(B$)', environment={"X": "я"})
    program["A$"] = "ю"
    program.run()
    assert (program["B$"], program["N"]) == ("яюж", 3)
