"""Each construct gives what Python gives, or is refused by name."""

import ast
import itertools
import random
import re
import sys
import textwrap
from functools import cache
from pathlib import Path

import pytest
from compiling import Compiled, module_of, outcome

import gwbasic.library
from gwbasic.native import backend
from gwbasic.native.subset.modules import add_function, unit_of
from gwbasic.native.subset.types import Unsupported
from gwbasic.native.subset.units import Unit

SAMPLES = Path(__file__).with_name("subset_samples.py").read_text()

INTS = [0, 1, -1, 2, -2, 3, -3, 7, -8, 65, 255, 256, 257, 2**30 - 1, 2**30, -(2**30), 2**31 + 5]
SMALL = [0, 1, 2, 3, 4, 9, -1, -2, -4, -9]
FLOATS = [0.0, -0.0, 1.0, -1.0, 0.5, -0.5, 2.5, -2.5, 7.0, -7.75, 1e-20, -1e-20, 3e9]
BYTES = [b"", b"a", b"ab", b"abcab", b" a b\t", b"12", b"007", b"-5", b"\0\xff\x80", b"b", b"aaa"]
#: The names that a case may use: each one's type, and its values or expressions for them.
OPERANDS = {
    **dict.fromkeys("ab", ("int", INTS)),
    **dict.fromkeys("ijk", ("int", SMALL)),
    **dict.fromkeys("xy", ("float", FLOATS)),
    **dict.fromkeys("pq", ("bool", [False, True])),
    **dict.fromkeys("st", ("bytes", BYTES)),
    "buffer": ("bytearray", [f"bytearray({text})" for text in BYTES]),
    "octets": ("memoryview", ["memoryview(bytearray(b'ab'))", "memoryview(bytearray(5))"]),
    "items": ("list[int]", ["[]", "[5]", "[0, -1, 300, 2**40]", "[int('999')] * 3"]),
    "texts": ("list[bytes]", ["[]", "[b'a' * int('9'), b'b' * int('9'), b'']"]),
    "row": ("tuple[float, ...]", ["()", "(1.5,)", "(0.0, -2.0, 3.25)"]),
    "table": ("dict[int, bytes]", ["{}", "{0: b'', 1: b'x' * int('9'), -1: b'y'}"]),
    "seen": ("set[int]", ["set()", "{1, 2}"]),
    "maybe": ("int | None", ["None", "0", "2", "-1", "999"]),
    "perhaps": ("bytes | None", ["None", "b''", "b'a'"]),
    "anything": ("object", ["None", "0", "True", "1.0", "b'a'", "[]", "Square(2)"]),
    "point": ("Point", ["Point(0, -0.0, b'')", "Point(-300, 2.5, b'ab')"]),
    "level": ("Level", ["Level.LOW", "Level.HIGH"]),
    "shape": ("Shape", ["Shape(2)", "Square(3)", "Strip(4)", "Later(5)"]),
    "either": ("Square | Strip", ["Square(3)", "Strip(4)"]),
    "node": ("Node", ["Node(1, 2)"]),
    "plain": ("Plain", ["Plain()"]),
    "log": ("list[int]", ["[]"]),
}


def cases(text):
    """A line is a case, and `|>` continues it. Its last line, if an expression, is its result."""
    lines = textwrap.dedent(text).strip().replace("\n|> ", "\r").split("\n")
    return [line.replace("\r", "\n") for line in lines]


RIGHT = {
    "logic": r"""
        a or b
        a and b
        x or y
        s or t
        a and b or i
        p or q, p and q, not p
        not a, not x, not s, not items, not maybe, not perhaps
        bool(anything), bool(buffer), bool(table), bool(level), bool(point)
        1 if a and s or x else 2
        not (a or s)
        maybe or a
        maybe and p
        perhaps or s
        a or None
        a if p else b
        a if p else None
        s if i else t if j else b"neither"
        noted(log, i) and noted(log, j) or noted(log, k)
        i < j < k
        i == j != k >= 0
        noted(log, i) <= noted(log, j) < noted(log, k)
        0 <= x < a
        s < t <= b"b"
        p == q, p < q, p == i, x == a, x != y
        maybe is None, perhaps is not None, anything is None, a is None
        maybe == i, perhaps == s, anything == a, anything != s, s == a
        a in (1, 2, b), a not in PRIMES, s in WORDS, a in SPAN, x in SPAN, p in SPAN
        i in items, i in table, i not in seen, maybe in (None, 2)
        (i, s) == (j, t)
        level == i, level is Level.HIGH, level > Level.LOW, level + 1, -level
        (n := a + 1) > 2 and n < 9, n
        """,
    "numbers": r"""
        a + b, a - b, a * b, -a, ~a, a & b, a | b, a ^ b
        a // b
        a % b
        divmod(a, b)
        a // 1, a % 1, a // 8, a % 8, a // 7, a % 7, a // -4, a % -4
        a // (2**60 + 1), a % (2**60 + 1)
        a // 0
        a / b
        x / y
        a / 0
        x + y, x - y, x * y, -x, x + a, a * x, x / 2
        x // 1.0, x % 1.0, x // 4, x % 4, x % 0.25, divmod(x, 2.0)
        a << i
        a >> i
        a >> b
        p + q, p - q, p * a, -p, p & q, p | q, p ^ q, p & a, p << q, p // 1
        abs(a), abs(x), abs(p), int(x), int(p), float(a), float(p), bool(x)
        min(a, b), max(a, b, i), min(x, y), max(x, y), max(p, q)
        a.bit_length(), round(x), 2**10, 7 // -2, 2**-1
        math.floor(x), math.copysign(x, y), math.frexp(x), math.ldexp(x, i), math.ceil(x)
        math.sqrt(x)
        n = a; n += b; n *= 3; n //= 2; n %= 1000; n <<= 2; n ^= i; n
        p |= q; p &= i > 0; p
        a += p; a
        """,
    "bytes": r"""
        s[i]
        s[i:j], s[i:], s[:j], s[:], s[i:][:j]
        s[p], s[p:]
        s + t, s + b"-" + t, s * i, s * p, len(s + t)
        u = s + t; u + b"1", u + b"2", u[:1] + b"3", u + u, u
        s * 5000 + t * 9000
        s == t, s != t, s < t, s >= t, t in s, s.startswith(t)
        a in s
        s.find(t), s.rfind(t), s.find(t, i), s.rfind(t, i), s.find(97)
        s.find(t, i, j), s.rfind(t, i, j)
        s.strip(), s.lstrip(), s.rstrip(), s.strip(t), s.lstrip(t), s.rstrip(t), s.isdigit()
        s.ljust(i), s.rjust(i), s.ljust(i, b"*"), s.rjust(i, b"0")
        s.replace(t, b"<>"), s.count(t), s.translate(None, t)
        int(s)
        bytes((a, 65))
        bytes(i)
        int.from_bytes(s, "little")
        a.to_bytes(i, "little")
        b"%d|% d|%+d|%03d|%+03d|% 012d" % (a, a, a, a, a, a)
        b"%X %o %04X<%b>" % (a, a, a, s), b"%d" % p, b"%b" % s, b"%d" % level
        b"abc"[i]
        halves(s + t)
        """,
    "bytearrays": r"""
        buffer[i]
        buffer[i] = 200
        if buffer: buffer[0] = a
        buffer[i] += 1
        buffer[i:j] = s
        buffer[i:j] = buffer[k:]
        buffer[i:] = bytearray(2); buffer[:j] = bytes(1)
        new = bytearray(s); new[i] |= 1; s, bytes(new)
        octets[i:j] = s; octets[0], octets[-1]
        buffer += s; buffer += t; len(buffer)
        u = bytes(buffer[i:j]); buffer[:] = b"?" * len(buffer); u
        u = b"" + buffer; buffer.clear(); u
        buffer == s, buffer[i:] < s, s in buffer, buffer.find(s, i), buffer.rfind(97)
        int.from_bytes(buffer[i:j], "little")
        """,
    "containers": r"""
        items[i]
        items[i] = a
        items[i] += 1000
        items[0], items[-1] = items[-1], items[0]
        items.append(a); items.append(items[0]); len(items)
        items.pop()
        texts[i] = s + t
        texts.append(s[1:]); texts[0]
        [a, b], [s], [x, p, None], [(a, s)]
        new: list[int] = []; new.append(i); new
        row[i], len(row)
        PRIMES[i]
        WORDS[i], WORDS[0], MIXED[1], len(PRIMES)
        mixed = MIXED; n, z, u = mixed; n + 1, z / 2, u + s
        table[i]
        table[i] = s; len(table)
        table.get(i), NAMES.get(j), table.get(j) or b"none"
        seen.add(i); table.clear()
        a, b = b, a + b; a, b
        pair = a, (s, x); m, (u, z) = pair; z, u, m, pair[-1][0], len(pair)
        m = n = a + 1; m += 1; m, n
        (*halves(s), a), max(*divmod(a, 7))
        point.across, point.down, point.label, Point(a, x, s), Point(a, x, s).label
        point._replace(label=s, down=x), Point(a, label=s, down=x)
        pair: tuple[int, bytes] | None = (a, s) if p else None
        |> pair[1] if pair else b"none"
        0 if maybe is None else maybe + 1, perhaps[:1] if perhaps else b"", maybe
        n: int | None = None
        |> if p: n = a
        |> n
        maybe + 1
        len(perhaps)
        n = None
        |> if p: n = a
        |> n if q else 7
        """,
    "loops": r"""
        n = 99
        |> for n in range(i): pass
        |> n
        n = 99
        |> for n in range(i, j, -2): log.append(n)
        |> n
        for n in range(i, j, 3): log.append(n); n += 5; j -= 1
        for n in range(9):
        |>     if n == i: continue
        |>     if n == j: break
        |>     for m in range(n):
        |>         if m == k: break
        |>         log.append(m)
        |> n
        for n in s: log.append(n); s = b""
        for n in items:
        |>     if len(items) < 6: items.append(n + 1)
        for n in items: log.append(items.pop())
        for n in buffer: log.append(n); buffer[:2] = b""
        for z in row: x += z
        |> x
        for u in WORDS: s = u + s
        |> s
        while (i := i - 1) > j:
        |>     if i == k: return -i
        |> i
        while True:
        |>     i += 2
        |>     if i > j: break
        |> i
        for n in range(700): texts.append(b"%d" % n * 9); log.append(in_python(n))
        """,
    "exceptions": r"""
        if p: raise KeyError
        if p: raise OSError(a, f"{s!r}")
        if p: raise FAULT
        try: n = items[i] // j
        |> except IndexError: n = -5
        |> n
        try: return checked(i) // j
        |> except (IndexError, ZeroDivisionError): return None
        try: a = 1; in_python(i); a = 2; table[j]; a = 3
        |> except LookupError: a += 10
        |> a
        try: raise OSError(a, s)
        |> except OSError as error: return error
        try:
        |>     try: checked(i); in_python(j)
        |>     except IndexError: log.append(1); in_python(k)
        |> except ValueError: log.append(2)
        try: checked(i)
        |> except IndexError: raise KeyError(i) from None
        try: log.append(1); checked(i); log.append(2)
        |> finally: log.append(in_python(j))
        for n in range(-2, 3):
        |>     try:
        |>         if checked(n, i) == j: break
        |>     except: continue
        |>     log.append(n)
        """,
    "calls": r"""
        checked(i), checked(j, -3), checked(least=i, n=j)
        checked(least=noted(log, i), n=noted(log, j))
        factorial(i), in_python(j)
        unannotated(a), unannotated((s, x, p)), unannotated(None)
        n: int = unannotated(a); u: bytes = unannotated(s); n + 1, u + u
        items[noted(log, i)] = noted(log, j)
        shape.area(), shape.twice, shape.size, shape.corners, shape.is_flat, either.corners
        either.area(), either.twice
        shape.size = a; shape.size += 1; shape.area()
        isinstance(shape, Square), isinstance(anything, Shape), isinstance(anything, int)
        plain.count += a; plain.text += s; plain.count
        node.count += node.bump(i); node.bump()
        node.count = a; node.size = x; node.text = s[1:]; node.pair = b, t; node.maybe = maybe
        node.data += s; node.data[0] = 1; node.maybe = a
        """,
    "references": r"""
        u = node.text; node.text = s + t; node.renew(); u
        u = node.text[2:].strip(); node.renew(); u
        node.text + bytes(node.renew())
        node.text == bytes(node.renew())
        node.pair, node.renew()
        old = node.link; node.link = None; node.renew(); old
        old = node.following(); node.renew(); old
        u = node.link.fixed; node.renew(); u
        u = node.link.link.text; node.link = node.link.link; node.renew(); u
        n, u = node.pair; node.pair = 1, s; node.renew(); n, u
        old = node.maybe; node.maybe = a; node.renew(); old
        data = node.data; node.renew(); data[0], data
        node.data[node.renew()]
        try: node.link.count = node.renew() if p else 5
        |> except (AttributeError, TypeError): return "no link"
        try: node.renew(); return node.link.bump() if p else node.link.size
        |> except (AttributeError, TypeError): return "no link"
        node.link.bump(node.renew())
        node.link.count += node.renew()
        node.nodes[0].text, node.nodes.clear(), node.renew()
        node.text, node.link.text = node.link.text, node.text
        u = node.text if p else node.link.text; node.renew(); u
        u = node.link and node.link.text; node.renew(); u
        u = texts[0]; texts[0] = s; node.renew(); u
        u = table.get(1); table[1] = s; node.renew(); u
        u = halves(node.text)[1]; node.renew(); u
        for each in node.nodes: node.renew(); log.append(each.count)
        for n in node.text: node.renew(); log.append(n)
        u = b""
        |> for n in range(3): node.text = b"round number %d" % n; s += u; u = node.text
        |> s
        u = node.text
        |> try: node.renew(); checked(i)
        |> except IndexError: return u
        first = node.count; held = [node.maybe, node.size]; node.count += 1; node.size += 1
        |> first, held
        node.link = Node(i, 1); node.link = Node(j, 0); checked(k)
        for n in range(300): node.link = Node(n, 0); node.nodes.append(node.link)
        """,
}

REFUSED = {
    "a or x": "a choice between",
    "a if p else x": "a choice between",
    "a if p else q": "a choice between",
    "p and s": "a choice between",
    "p += 1": "for the bool p",
    "a /= 2": "for the int a",
    "x = a": "for the float x",
    "min(a, x)": "min or max",
    "x % y": "% of a float",
    "x // 3": "// of a float",
    "a ** i": "**",
    "a + 2**64": "more than 64 bits",
    "s[::2]": "a slice with a step",
    "s[maybe:]": "may be None",
    "buffer[:maybe] = s": "may be None",
    "items[1:]": "this slice",
    "i * s": "arithmetic on",
    "s.upper()": "bytes.upper",
    's.startswith((b"a", b"b"))': "is wanted",
    'b"%5d" % a': "the format",
    'a.to_bytes(2, "big")': "int.to_bytes",
    "s is t": "`is`",
    "(a, b) < (i, j)": "arithmetic on",
    "part = buffer[1:]": "a bytearray's slice",
    "new = bytearray(3); new[0] += 1; new": "a bytearray's slice",
    "buffer + s": "on a bytearray",
    "items += [a]": "arithmetic on",
    "[n for n in items]": "ListComp",
    "lambda: a": "Lambda",
    'f"{a}"': "JoinedStr",
    "del items[0]": "Delete",
    "assert p": "Assert",
    "with anything: pass": "With",
    "for n in table: pass": "a loop over",
    "for n in range(0, a, i): pass": "step",
    "for n in items: pass\nelse: pass": "For",
    "while p: break\nelse: pass": "While",
    "try: return a\nfinally: pass": "before a finally",
    "try: pass\nexcept KeyError: pass\nelse: pass": "Try",
    "try: checked(a)\nexcept IndexError: raise": "a bare raise",
    "in_python(n=a)": "a keyword argument",
    "shape.twice = 1": "the property twice",
}


def operands_of(case):
    names = {node.id for node in ast.walk(ast.parse(case)) if isinstance(node, ast.Name)}
    return [name for name in OPERANDS if name in names]


def definition(name, case):
    body = ast.parse(case).body
    if isinstance(body[-1], ast.Expr):
        body[-1:] = ast.parse(f"result = {ast.unparse(body[-1])}\nreturn result").body
    parameters = ", ".join(f"{operand}: {OPERANDS[operand][0]}" for operand in operands_of(case))
    text = textwrap.indent("\n".join(map(ast.unparse, body)), "    ")
    return f"@compilable\ndef {name}({parameters}) -> object:\n{text}\n"


def module_for(all_cases, folder):
    """Its function `run` calls the case with a given index."""
    parts, calls = [SAMPLES], []
    for index, case in enumerate(all_cases):
        parts += definition(f"case{index}", case), f"case{index}.attributes = 'noinline'"
        arguments = ", ".join(f"given[{n}]" for n in range(len(operands_of(case))))
        calls.append(f"    if index == {index}: return case{index}({arguments})")
    parts += "@compilable", "def run(index: int, given: list[Any]) -> object:", *calls
    return module_of("\n".join(parts), folder)


def text_of(value):
    return value if isinstance(value, str) else repr(value)


def combinations(case, most=150):
    choices = [[*map(text_of, OPERANDS[name][1])] for name in operands_of(case)]
    if len(choices) < 4:
        every = [*itertools.product(*choices)]
        return random.Random(case).sample(every, min(len(every), most))
    rng = random.Random(case)
    return [[*map(rng.choice, choices)] for _ in range(most)]


@cache
def compiled(expression):
    return compile(expression, "operand", "eval")


def effects(run, index, values, module):
    given = [eval(compiled(value), vars(module)) for value in values]
    return outcome(run, index, given), repr(given)


def growth(run, index, combinations, module):
    """In blocks of memory. Even the constants among the operands are made anew."""
    before = sys.getallocatedblocks()
    for values in combinations * 3:
        outcome(run, index, eval(f"[{', '.join(values)}]", vars(module)))
        module.FAULT.__traceback__ = None
    return sys.getallocatedblocks() - before


@pytest.mark.parametrize("group", RIGHT)
def test_as_python_does_and_without_leaks(group, tmp_path):
    all_cases = cases(RIGHT[group])
    module = module_for(all_cases, tmp_path)
    native = Compiled(module.run)
    # Compiled code has never seen this class.
    module.Later = type("Later", (module.Shape,), {"area": lambda self: -1, "is_flat": False})
    for index, case in enumerate(all_cases):
        for values in (tried := combinations(case)):
            expected = effects(module.run, index, values, module)
            assert effects(native, index, values, module) == expected, (case, values)
        # Python's own caches fill at first, but a leak goes on.
        assert any(growth(native, index, tried[:8], module) < 3 for _ in range(50)), case
        assert not module.Node.alive, case


@pytest.mark.parametrize("case", REFUSED)
def test_refused_by_name(case, tmp_path):
    module = module_of(f"{SAMPLES}\n{definition('case', case)}", tmp_path)
    with pytest.raises(Unsupported, match=r"\.case has .*" + re.escape(REFUSED[case])):
        add_function(Unit(), module.case)


@pytest.mark.parametrize("body", ["node.count = 1", "node.bump()", "in_python(1)", "items.pop()"])
def test_a_pure_function_has_no_effect(body, tmp_path):
    source = definition("case", body).replace("@compilable", "@pure")
    with pytest.raises(Unsupported, match="in a pure function"):
        add_function(Unit(), module_of(f"{SAMPLES}\n{source}", tmp_path).case)


def test_all_that_is_marked_compiles():
    package = Path(gwbasic.__file__).parent
    marked = [
        ".".join(path.relative_to(package.parent).with_suffix("").parts)
        for path in package.rglob("*.py")
        if re.search(r"(?m)^ *@(compilable|pure)\b", path.read_text(encoding="utf-8"))
        or (path.parent.name == "kernel" and path.stem not in ("__init__", "primitives"))
    ]
    assert {"gwbasic.numbers.single", "gwbasic.native.kernel.text"} < set(marked)
    for name in marked:
        backend.llvm().parse_assembly(unit_of(name).text()).verify()
