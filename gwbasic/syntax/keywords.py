"""The reserved words, and the bytes that stand for them in a tokenised program."""

import re

# Each run of words has consecutive tokens, from the one given.
_RUNS = {
    b"\x81": "END FOR NEXT DATA INPUT DIM READ LET GOTO RUN IF RESTORE GOSUB RETURN REM STOP PRINT"
    " CLEAR LIST NEW ON WAIT DEF POKE CONT",
    b"\x9c": "OUT LPRINT LLIST",
    b"\xa0": "WIDTH ELSE TRON TROFF SWAP ERASE EDIT ERROR RESUME DELETE AUTO RENUM DEFSTR DEFINT"
    " DEFSNG DEFDBL LINE WHILE WEND CALL",
    b"\xb7": "WRITE OPTION RANDOMIZE OPEN CLOSE LOAD MERGE SAVE COLOR CLS MOTOR BSAVE BLOAD SOUND"
    " BEEP PSET PRESET SCREEN KEY LOCATE",
    b"\xcc": "TO THEN TAB( STEP USR FN SPC( NOT ERL ERR STRING$ USING INSTR ' VARPTR CSRLIN POINT"
    " OFF INKEY$",
    b"\xe6": "> = < + - * / ^ AND OR XOR EQV IMP MOD \\",
    b"\xfd\x81": "CVI CVS CVD MKI$ MKS$ MKD$",
    b"\xfd\x8b": "EXTERR",
    b"\xfe\x81": "FILES FIELD SYSTEM NAME LSET RSET KILL PUT GET RESET COMMON CHAIN DATE$ TIME$"
    " PAINT COM CIRCLE DRAW PLAY TIMER ERDEV IOCTL CHDIR MKDIR RMDIR SHELL ENVIRON VIEW WINDOW"
    " PMAP PALETTE LCOPY CALLS",
    b"\xfe\xa4": "NOISE PCOPY TERM LOCK UNLOCK",
    b"\xff\x81": "LEFT$ RIGHT$ MID$ SGN INT ABS SQR RND SIN LOG EXP COS TAN ATN FRE INP POS LEN"
    " STR$ VAL ASC CHR$ PEEK SPACE$ OCT$ HEX$ LPOS CINT CSNG CDBL FIX PEN STICK STRIG EOF LOC LOF",
}

TOKENS = {
    word: first[:-1] + bytes((first[-1] + offset,))
    for first, words in _RUNS.items()
    for offset, word in enumerate(words.split())
}
WORDS = {token: word for word, token in TOKENS.items()}

#: The PCjr's words. On a PC they are names, which they stay wherever they could be one.
UNRESERVED = frozenset(("NOISE", "TERM"))
#: Words that name a function when a dollar sign follows their token.
TAKE_DOLLAR = frozenset(("INPUT", "VARPTR", "ENVIRON", "IOCTL", "ERDEV"))
#: Functions written without brackets.
READINGS = frozenset(
    ("ERR", "ERL", "CSRLIN", "INKEY$", "TIMER", "DATE$", "TIME$", "ERDEV", "ERDEV$")
)
#: Functions that look at their first argument only after the bracket or comma that follows it.
CHECKED_LAST = frozenset(word for word, token in TOKENS.items() if token[0] in b"\xfd\xff")
#: All functions written with brackets.
FUNCTIONS = CHECKED_LAST.union(
    (word + "$" for word in TAKE_DOLLAR - READINGS),
    ("STRING$", "INSTR", "VARPTR", "POINT", "PMAP", "SCREEN", "PLAY"),
)
#: After these, digits are stored as line numbers, which RENUM changes.
TAKE_LINE_NUMBERS = frozenset(
    ("RESTORE", "AUTO", "RENUM", "DELETE", "EDIT", "RESUME", "ERL", "ELSE")
    + ("RUN", "LIST", "LLIST", "GOTO", "RETURN", "THEN", "GOSUB")
)
_DATA_TEXT = re.compile(rb'(?:"[^"]*"?|[^":])*')


def data_end(text: bytes, start: int) -> int:
    """What follows DATA is kept as typed, up to a colon outside quotes."""
    match = _DATA_TEXT.match(text, start)
    return match.end() if match else start
