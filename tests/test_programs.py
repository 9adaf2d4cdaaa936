"""The example programs."""

from basic import CLOCK

from gwbasic import Interpreter, Stop


def start(name, keys=""):
    return Interpreter.from_file(name, keys, clock=CLOCK)


def finished(name, keys=""):
    program = start(name, keys)
    assert program.run(max_statements=5_000_000) is Stop.ENDED
    return program


def test_bulls_scores_guesses():
    game = start("BULLS")
    game.run()
    secret = game["SECRET$"]
    game.type(f"12{{Enter}}{secret[::-1]}{{Enter}}{secret}{{Enter}}")
    assert game.run() is Stop.ENDED
    assert "Four digits, please." in game.output
    assert "Bulls: 0   Cows: 4" in game.output
    assert game.output.endswith("Got it in 2 - well done!\n")


def test_loan_is_paid_off():
    rows = finished("LOAN", "200000,4.5,30{Enter}").output.splitlines()
    payment = 200000 * 0.00375 / (1 - 1.00375**-360)
    assert rows[1].endswith(f"${payment:,.2f}")
    assert rows[-3].split()[::3] == ["30", "0.00"]


def test_pi():
    digits = finished("PI", "50{Enter}").output.split(maxsplit=7)[-1].replace(" ", "")
    assert digits == "3.\n14159265358979323846264338327950288419716939937510\n"


def test_mandel_is_black_inside_the_set_and_zooms():
    program = start("MANDEL", "+")
    program.run(until_line=40)
    program["MOST"] = 8
    program.run(until_line=120)
    screen = program.screen()
    assert screen.pixel(200, 100) == 0 and screen.pixel(0, 0) == 3
    assert all(screen.pixel(x, 60) == screen.pixel(x, 140) for x in range(320))
    program.run(until_line=40)
    assert round(program["SIZE"], 3) == 1.6


def test_ripple_has_its_peak_in_the_middle():
    screen = finished("RIPPLE").screen()
    top = next(y for y in range(20, 350) if any(screen.pixel(x, y) for x in range(640)))
    assert (top, screen.pixel(320, top)) == (90, 15)


def test_maze_is_all_joined():
    screen = finished("MAZE", " ").screen()
    assert all(screen.pixel(10 * x, 10 * y - 3) == 1 for x in range(1, 32) for y in range(1, 19))


def test_snake_is_steered_into_the_wall():
    game = finished("SNAKE", "{Up}")
    assert (game["R"], game["C"]) == (2, 10)
    assert "Game over" in game.screen().text


def test_piano_plays_keys_and_its_tune():
    assert finished("PIANO", "g{Esc}")["N"] == 32
    assert finished("PIANO", "t{Esc}")["N"] == 25
