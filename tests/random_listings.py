"""Seeded random listings: a few statements in an endless loop, after some that prepare for them."""

import random
import re

NUMBERS = ["A", "B", "C!", "I%", "J%", "D#", "E#", "K", "N"]
STRINGS = ["S$", "T$"]
ORDINARY = ["0", "1", "1", "2", "2", "3", "5", "7", "10", "-1", "-3", ".5", "1.5", "-2.5", ".1"]
ORDINARY += ["3.14159", "100", "1#/3", ".7#", "65", "255", "12.75"]
EXTREME = ["32767", "-32768", "32767.5", "-32768.5", "16777216", "1E38", "1.7E38", "1E-38"]
EXTREME += ["1D38", "3D-39", "123456789012345.6#", "256", "-.4", "&H8000", "4097", "1E7", "1E-5"]
TEXTS = ['""', '"A"', '"1 2"', '"ABCAB"', '"-.5"', '" 12.50 "', '"1E3x"', '"&H1F"', '"a,b"']
TEXTS += ['"-0.0"', '"2D-9 5"', '"9E38"', '"&19"', '"1.1!"']
OPERATORS = [*"+++--***//^\\", " MOD ", " AND ", " OR ", " XOR ", " EQV ", " IMP "]
RELATIONS = ["=", "<>", "<", ">", "<=", ">="]
FUNCTIONS = ["ABS", "SGN", "INT", "FIX", "CINT", "CSNG", "CDBL", "SQR", "SIN", "COS", "TAN", "ATN"]
FUNCTIONS += ["LOG", "EXP", "RND", "FNF"]
FIELDS = ["###", "##.##", ".###", "+#.", "$$#,###.##", "**##.#-", "**$###+", "#.##^^^^"]
ITEMS = ["1", "-2.5", "", "40000", "1E39", "&H10", ".1234567891", "abc", '"q,r"', " 7 ", '"a"b']

#: What <name> may stand for in a form.
PARTS = {
    "index": ["1", "2", "3", "K", "J%", "N AND 3", "1+RND*3", "<n0>", "<n0>"],
    "byte": ["0", "1", "2", "3", "65", "255", "K AND 15", "RND*255", "<n0>"],
    "place": [*NUMBERS * 2, "V(<index>)", "V%(<index>)", "V#(<index>)", "M(<index>,<index>)"],
    "place$": [*STRINGS * 2, "W$(<index>)"],
    "any place": ["<place>", "<place$>"],
    "counter": ["K", "N", "I%", "J%"],
    "field": FIELDS,
    "item": ["<n1>", "<s1>", "<s1>", "<n0>", "TAB(<byte>)", "SPC(<byte>)"],
    "end": ["", "", ";", ","],
    "print": [
        *("<item><end>", "<item>;<item><end>", "<item>,<item><end>", ""),
        *('USING "<field>";<n1><end>', 'USING "<field> &!\\ \\x";<n0>;<s0>;<s0><end>'),
    ],
    "x": ["5", "40", "RND*99", "RND*400-40", "K*9", "<n0>"],
    "point": ["(<x>,<x>)", "(<x>,<x>)", " STEP(<n0>,<n0>)"],
    "angle": ["", "0", "1", "-2", "RND*6", "-RND*6", "<n0>"],
    "move": [
        *("U5", "R9D3", "BM20,20", "M+3,-4", "NE7", "F2G3H4", "A1", "TA30", "S9", "C2", "L"),
        *("BL4", "U=K;", "XT$;", "P1,2", "M300,500", "Z", "r 3;", "TA-45;S3", "M-1,+1"),
        *("M=I%;,=J%;", "ta-=a;", "C=D#;", "R=V(2);", 'U="+VARPTR$(K)+"', 'X"+VARPTR$(T$)+"'),
    ],
    "offset": ["K", "RND*4100", "RND*17000", "8192+J%", "<n0>"],
    "address": [
        *("VARPTR(<any place>)+<byte>", "VARPTR(<place>)-RND*9", "RND*120", "800+RND*70"),
        *("PEEK(815)+256*PEEK(816)+RND*9", "PEEK(VARPTR(S$)+1)+256*PEEK(VARPTR(S$)+2)", "RND*4700"),
    ],
    "bios": ["23", "26", "28", "30+RND*9", "108", "73+RND*30", "RND*150"],
    "port": ["96", "97", "&H3DA", "&H3C0+RND*15", "&H3C8+RND", "&H3D4+RND*5"],
    "field$": ["F$", "G$", "H$"],
    "record": ["", ",1", ",<index>", ",1+RND*9", ",1+RND*9000"],
    "event": ["TIMER", "KEY(1)", "KEY(11)"],
    "datum": ITEMS,
}
ANYWHERE = [
    *["<place>=<n2>"] * 3,
    *["<place>=<n1>"] * 3,
    *["<loop>"] * 4,
    *("<place$>=<s2>", "<place$>=<s1>", "PRINT <print>", "<jump>", "IF RND<.5 THEN <jump>"),
    *("IF <n1> THEN <jump>", "IF <n1> THEN <place>=<n0> ELSE <place>=<n1>", "<rarity>", "<rarity>"),
]
PARTS["rarity"] = [
    *("SWAP <place>,<place>", "SWAP I%,V%(K)", "SWAP A,B", "SWAP <place$>,<place$>"),
    *("MID$(<place$>,<index>)=<s1>", "MID$(<place$>,<index>,2)=<s0>", "RANDOMIZE <n1>"),
    *("ERASE V", "ERASE M:DIM M(2,6)", "ERASE W$:DIM W$(3)", "DEFINT N"),
]
PARTS["jump"] = [
    *("GOTO <line>", "GOSUB <line>", "GOSUB 800", "GOSUB 800", "RETURN", "RETURN <line>"),
    *("ON <index> GOTO <line>,<line>,800", "ON <index> GOSUB <line>,<line>,800"),
]
SETUPS = ["DEFINT K", "DEFINT A-B,N", "DEFDBL A,V", "DEFINT V,M", "OPTION BASE 1", "X=FRE(0)"]
SCREENS = [
    *("SCREEN 1", "SCREEN 1", "SCREEN 2", "SCREEN 7", "SCREEN 9", "SCREEN 2:VIEW(3,2)-(60,50)"),
    *("SCREEN 7:WINDOW(-4,-4)-(99,99)", "SCREEN 1:VIEW SCREEN(9,9)-(99,99),1,2", "SCREEN 8,,1,0"),
]
PARTS |= {"screen": SCREENS, "any screen": ["SCREEN 0", "WIDTH 40", "<screen>"]}

#: For each subject: the ways to prepare for it, and its statements.
THEMES = {
    "arithmetic": (["X=0"], ANYWHERE),
    "data": (
        ["DATA <datum>,<datum>,<datum>,<datum>,<datum>,<datum>"],
        ["READ <any place>", "READ <any place>,<any place>:RESTORE", "RESTORE", "RESTORE 990"],
    ),
    "memory": (
        [f"<any screen>:DEF SEG={segment}" for segment in ("&HB800", "&HB800", "&HA000", "&H5000")],
        [
            *("POKE <offset>,<byte>", "POKE <offset>,<byte>", "<place>=PEEK(<offset>)"),
            *("POKE K,PEEK(<offset>) XOR 85", "DEF SEG=&HB800+K", "OUT &H3C4,2:OUT &H3C5,K AND 15"),
            *("DEF SEG:POKE VARPTR(I%),<byte>:DEF SEG=&H6000", "DEF SEG=0:N=PEEK(1040+K)"),
        ],
    ),
    "BASIC's data": (
        ['DIM V%(9),V(9),W$(9):W$(1)=S$+"ab":W$(2)=T$+"c":S$=S$+"d"', 'SCREEN 1:T$=T$+"xy"'],
        [
            *("<place>=PEEK(<address>)", "<place>=PEEK(<address>)", "POKE <address>,<byte>"),
            *("N=VARPTR(<any place>)", "<place$>=VARPTR$(<any place>)", "<place$>=<s1>"),
        ],
    ),
    "the PC": (
        ["<any screen>:DEF SEG=64"],
        [
            *("<place>=PEEK(<bios>)", "POKE <bios>,<byte>", "POKE 26,PEEK(28)", "PRINT INKEY$;"),
            *("<place>=INP(<port>)", "OUT <port>,<byte>:OUT <port>,<byte>", "PCOPY 0,K AND 1"),
            *("N=STICK(<byte>)+STRIG(K AND 7)", "WAIT <port>,<byte>,255", "PALETTE <byte>,<byte>"),
        ],
    ),
    "string space": (
        ["X=FRE(0)", "CLEAR,6000:X=FRE(0)", "CLEAR,7000:X=FRE(0)"],
        [
            *("<place$>=<s2>", "<place$>=<s1>", "<place$>=<place$>+<s1>", "PRINT <s1>;"),
            *("<place$>=STRING$(RND*255,65)", "N=FRE(0)", 'N=FRE("")', "SWAP <place$>,<place$>"),
            *("MID$(<place$>,<index>)=<s0>", "N=PEEK(VARPTR(S$)+1)", "LSET <place$>=<s0>"),
            *("N=LEN(<s1>)+INSTR(<s1>,<s0>)", "IF <s1>><s1> THEN <jump>", "READ <place$>:RESTORE"),
        ],
    ),
    "records": (
        [
            f'OPEN "R",1,"R",{length}:FIELD 1,2 AS F$,4 AS G$,8 AS H$:FIELD 1,9 AS T$'
            for length in (14, 14, 128)
        ],
        [
            *("LSET <field$>=<s1>:PUT 1<record>", "RSET <field$>=<s0>", "PUT 1<record>"),
            *("LSET F$=MKI$(<n0>)", "LSET G$=MKS$(<n1>):PUT 1", "LSET H$=MKD$(<n1>):PUT 1<record>"),
            *("GET 1<record>", "GET 1<record>:<place$>=<field$>", "<place>=CVI(<field$>)"),
            *("<place>=CVS(<field$>)", "<place>=CVD(H$)", "MID$(<field$>,<index>)=<s0>"),
            *("N=LOC(1)+LOF(1)+EOF(1)", "PRINT#1,<print>:PUT 1", "GET 1,1:INPUT#1,<any place>"),
            *("FIELD 1,<index> AS F$,<index> AS <place$>", "SWAP F$,G$", "F$=<s0>"),
        ],
    ),
    "writing": (
        ['OPEN "O",1,"OUT"', 'OPEN "A",1,"IN"', 'OPEN "O",1,"OUT":WIDTH#1,20'],
        [
            *("PRINT#1,<print>", "PRINT#1,<print>", "WRITE#1,<n1>,<s0>", "WRITE#1,<s1>"),
            *("N=LOC(1)+LOF(1)", "PRINT#<index>,<n0>", "WRITE <n0>,<s0>"),
            'IF RND<.1 THEN CLOSE:OPEN "A",1,"OUT"',
        ],
    ),
    "reading": (
        ['OPEN "I",1,"IN"'],
        [
            *("INPUT#1,<any place>", "INPUT#1,<place>,<place$>", "LINE INPUT#1,<place$>"),
            *("<place$>=INPUT$(<index>,1)", "N=LOC(1)+EOF(1)", "INPUT#<index>,<place>"),
            'IF EOF(1) THEN CLOSE:OPEN "I",1,"IN"',
        ],
    ),
    "drawing": (
        ["<screen>:CIRCLE(30,30),20"],
        [
            *("PSET<point>", "PRESET<point>", "PSET<point>,<byte>", "<place>=POINT(<x>,<x>)"),
            *("LINE<point>-<point>,<byte>", "LINE-<point>", "LINE<point>-<point>,<byte>,B"),
            *("LINE<point>-<point>,<byte>,BF", "LINE-<point>,,,&HF0C3", "LINE-<point>,1,B,<n0>"),
            *("CIRCLE<point>,<x>,<byte>", "CIRCLE<point>,<x>,,<angle>,<angle>,<n0>"),
            *("CIRCLE<point>,<x>,1,<angle>,4", "PAINT<point>,<byte>", "PAINT<point>,<byte>,<byte>"),
            *("PAINT<point>,<s0>,1", 'DRAW"<move><move><move>"', 'DRAW"<move>U"+STR$(K)'),
            *("PAINT<point>,<s1>,<byte>,<s0>", 'T$="<move><move>":DRAW"XT$;<move>"'),
            *("N=POINT(<byte>)", "WINDOW", "SCREEN 7,,K AND 1", "N=PMAP(<x>,K AND 3)"),
        ],
    ),
    "images": (
        [
            f'<screen>:DIM P{sign}(60):PRINT "#Ab":GET(10,10)-(20,14),P{sign}:DEF{name} P'
            ':DRAW"BM9,9F9R4U9":GET(9,9)-(19,15),P'
            for sign, name in (("%", "INT"), ("!", "SNG"), ("#", "DBL"))
        ],
        [
            *(f"PUT<point>,P{action}" for action in ("", ",PSET", ",PRESET", ",AND", ",OR")),
            *("GET<point>-STEP(<index>,<index>),P", "P(<index>)=<n0>", "LINE-<point>,<byte>"),
        ],
    ),
    "text": (
        ["<any screen>", "<any screen>:VIEW PRINT 2 TO 4", "KEY ON:LOCATE 23,70"],
        [
            *["PRINT <print>"] * 3,
            *("PRINT STRING$(<byte>,<byte>);", "PRINT CHR$(RND*40);<s0>;", "COLOR <byte>,<byte>"),
            *("COLOR <byte>", "COLOR ,<byte>", "LOCATE <byte>,<x>:PRINT <s0>;", "LOCATE ,<x>,1"),
            *("LOCATE 24+RND,<x>:PRINT <n0>", "N=CSRLIN*100+POS(0)", "N=SCREEN(<index>,<x>)"),
            *("N=SCREEN(<index>,<index>,1)", "IF RND<.1 THEN CLS", "VIEW PRINT", "WIDTH 40"),
        ],
    ),
    "events": (
        [
            "ON TIMER(1) GOSUB 800:TIMER ON",
            "ON KEY(1) GOSUB 800:ON KEY(11) GOSUB 10:KEY(1) ON:KEY(11) ON",
            "X=0",
        ],
        [
            *("C=TIMER", "IF TIMER>C+.05 THEN C=TIMER:N=N+1", "<place$>=INKEY$", "<event> STOP"),
            *("PRINT INKEY$;", 'IF INKEY$="" THEN <jump>', "<event> ON", "N=ERR+ERL"),
            *("ON KEY(<index>) GOSUB 800", "ON KEY(11) GOSUB <line>"),
            *("IF RND<.1 THEN <event> OFF", "IF RND<.2 THEN ERROR <byte>", "PRINT DATE$;TIME$"),
        ],
    ),
}
#: A call, and what its function needs first.
DEFINITIONS = {
    "FNF": "DEF FNF(B)=<n1>",
    "FNG%": "DEF FNG%(A,J%)=A<operator>J%",
    "FNH$": "DEF FNH$(S$)=MID$(S$+T$,2)",
}
PARTS |= {
    "operator": OPERATORS,
    "relation": RELATIONS,
    "function": FUNCTIONS,
    "constant": ORDINARY * 4 + EXTREME,
    "n0": ["<place>", "<constant>"],
    "s0": ["<place$>"] * len(TEXTS) + TEXTS,
}
for depth in (1, 2):
    n, s = f"<n{depth - 1}>", f"<s{depth - 1}>"
    PARTS[f"n{depth}"] = [
        *[f"({n}<operator><n0>)", f"(<n0><operator>{n})"] * 5,
        *[f"<function>({n})"] * 5,
        *(n, n, f"({n}<relation>{n})", f"({s}<relation><s0>)", f"-{n}", f"(NOT {n})", "RND"),
        *(f"FNG%({n},<n0>)", f"LEN({s})", f"ASC({s})", f"VAL({s})", f"INSTR({s},<s0>)"),
        f"INSTR(<index>,{s},<s0>)",
    ]
    PARTS[f"s{depth}"] = [
        *(s, s, f"{s}+<s0>", f"{s}+{s}", f"LEFT$({s},<index>)", f"RIGHT$({s},<index>)"),
        *(f"MID$({s},{n})", f"MID$({s},<index>,<index>)", f"CHR$({n})", f"STR$({n})", f"HEX$({n})"),
        *(f"OCT$({n})", f"SPACE$({n})", f"STRING$(<index>,{s})", f"STRING$({n},66)", f"FNH$({s})"),
    ]

RESUMES = [*["RESUME NEXT"] * 6, "RESUME <line>", "IF Z% MOD 3 THEN RESUME ELSE RESUME NEXT"]
#: The lines that hold the random statements, and a subroutine.
BODY = range(10, 900)


class Writer:
    def __init__(self, seed):
        self.rng = rng = random.Random(seed)
        self.theme = rng.choice([*THEMES, "arithmetic", "arithmetic", "drawing"])
        self._lines = rng.randint(5, 12) if rng.random() < 0.04 else rng.randint(1, 3)
        self._loops = []

    def expanded(self, form):
        return re.sub(r"<([a-z][\w $]*)>", lambda match: self._part(match[1]), form)

    def _part(self, name):
        if name == "line":
            return str(10 * self.rng.randint(1, self._lines) if self.rng.random() < 0.98 else 9)
        return self._loop() if name == "loop" else self.expanded(self.rng.choice(PARTS[name]))

    def _loop(self):
        rng = self.rng
        if self._loops and rng.random() < 0.5:
            return self._loops.pop()
        if rng.random() < 0.25:
            self._loops.append("WEND")
            return self.expanded(rng.choice(["WHILE RND<.8", "WHILE <n1>"]))
        counter, step = self._part("counter"), rng.choice(["", "", "-1", ".3", "<n0>"])
        self._loops.append(rng.choice(["NEXT", f"NEXT {counter}"]))
        limit = rng.choice(["4", "<n0>", "<n1>"])
        return self.expanded(f"FOR {counter}=<n0> TO {limit}{step and ' STEP '}{step}")

    def listing(self):
        rng, (preparations, forms) = self.rng, THEMES[self.theme]
        kinds = [forms, *(rng.choice([forms, forms, ANYWHERE]) for _ in range(self._lines - 1))]
        body = [self.expanded(rng.choice(kind))[:240] for kind in kinds]
        text = " ".join(body)
        if rng.random() < 0.3:  # The handler is then compiled with them.
            body[0] = f"ON ERROR GOTO 900:{body[0]}"[:240]
        values = [f"{name}=<constant>" for name in NUMBERS if re.search(rf"\b{name}", text)]
        preparation = rng.choice(preparations)
        lines = {
            1: preparation if preparation.startswith("CLEAR") else "",
            2: ":".join(setup for setup in SETUPS if rng.random() < 0.12),
            3: "ON ERROR GOTO 900" * (rng.random() < 0.9),
            4: ":".join([*values, f"S$={rng.choice(TEXTS)}", f"T$={rng.choice(TEXTS)}"]),
            5: "" if preparation.startswith("CLEAR") else preparation,
            6: ":".join(form for name, form in DEFINITIONS.items() if name in text),
            **{10 * number: line for number, line in enumerate(body, 1)},
            700: ":".join([*reversed(self._loops), "GOTO 10"]),
            800: "B=B+1:RETURN",
            900: "Z%=(Z%*3+ERR+ERL) MOD 4999:" + rng.choice(RESUMES),
            990: "DATA <datum>,<datum>",
        }
        return "\n".join(f"{n} {self.expanded(line)}" for n, line in lines.items() if line)

    def file(self):
        """Something to read, well formed or not."""
        pieces = [*ITEMS, "12", "-0", "32767.6", "\r\n", "\r\n", ",", ",", " ", "\n", "\r", "\0"]
        return "".join(self.rng.choices(pieces, k=150)).encode()

    def keys(self):
        return "".join(self.rng.choices(["a", "{F1}", "{Up}", "{Idle 9}", "{Enter}"], k=6))
