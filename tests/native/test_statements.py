"""Listings that leave both engines in the same state, wherever they are stopped."""

import pytest
from engines import Run, files_in

#: Listings of which nearly every statement is native.
NATIVE = {
    "loops": """
        FOR I=1 TO 9:FOR J%=I TO 1 STEP -2:FOR K=0 TO 1 STEP .3:S=S+I*J%+K:NEXT K,J%,I
        FOR I=2 TO 1:S=0:NEXT:WHILE S>1:S=S/2:WHILE 0:WEND:WEND
        """,
    "loops left by jumping": """
        10 FOR I=1 TO 30:FOR J=1 TO 30:WHILE J>I MOD 5:GOTO 30:WEND:NEXT J
        30 NEXT I:N=N+1:IF N>3 THEN END
        40 FOR K=1 TO 9:GOTO 10:NEXT
        """,
    "subroutines": """
        10 FOR I=0 TO 60:ON I MOD 5 GOSUB 100,200,300:ON I MOD 3 GOTO 20
        20 NEXT:END
        100 D=D+1:IF D<9 THEN GOSUB 100
        110 D=D-1:RETURN
        200 FOR J=1 TO 9:IF J=3 THEN RETURN ELSE NEXT
        300 RETURN 20
        """,
    "functions": """
        DEF FNA(X)=X*X+Y:DEF FNB%(X,Y%)=FNA(FNA(X))/Y%:DEF FNC$(A$)=A$+"."+A$
        FOR X=1 TO 90:Y=FNB%(X/20,7) MOD 9:A$=RIGHT$(FNC$(A$+CHR$(65+Y)),20):NEXT
        """,
    "arrays": """
        OPTION BASE 1:DIM A%(3,4,5),B#(60),C$(3,4)
        FOR I=1 TO 3:FOR J=1 TO 4:FOR K=1 TO 5:N=N+1:A%(I,J,K)=-N*500:B#(N)=1#/N
        C$(I,J)=C$(I,J)+STR$(K):SWAP A%(I,J,K),A%(1,1,1):SWAP C$(I,J),C$(1,1):NEXT K,J,I
        """,
    "strings": """
        FOR I=1 TO 99:A$=STRING$(I,"ab")+SPACE$(2)+STR$(I/7):MID$(A$,I,2)="xyz"
        N=N+INSTR(I,A$,"")+INSTR(A$,"y ")+ASC(MID$(A$,2))+VAL(STR$(I))+(A$>LEFT$(A$,I)):NEXT
        """,
    "pixels": """
        SCREEN 9,,1,0:VIEW(9,9)-(99,99):WINDOW(-1,-1)-(1,1)
        FOR I=1 TO 99:PSET(RND*3-1.5,RND*2-1),I:PRESET STEP(.1,0):N=N+POINT(0,I/99):NEXT
        WINDOW:FOR I=-9 TO 99:PSET(I,I):PSET STEP(0,1),2:N=N+POINT(I,I+1):NEXT
        """,
    "errors": """
        10 ON ERROR GOTO 90:DIM A(5),B%(2,2):DEF FNA(X)=SQR(X)
        20 FOR I=0 TO 40:FOR J=1 TO 9:N=N+1:NEXT:A(I MOD 7)=1
        30 FOR J=1 TO 2:B%(I MOD 4,I MOD 5-1)=I*999:NEXT
        40 FOR J=1 TO 2:N=1/(I MOD 3)+9\\(I MOD 2)+FNA(I-9):NEXT
        50 IF I MOD 9=0 THEN ERROR 77 ELSE IF I=20 THEN A$=SPACE$(200)+SPACE$(200)
        60 FOR J=1 TO 9:NEXT:K=I MOD 8:N=RND/K
        70 NEXT:END
        90 E=E+ERR*ERL:IF ERR=77 THEN RESUME 70 ELSE IF ERL=60 THEN K=1:RESUME ELSE RESUME NEXT
        """,
    "whole screens": """
        DIM S(30),D#(20):FOR I=1 TO 40:CLS:PRINT CHR$(7+I MOD 7+2);I;CHR$(28+I MOD 4);"x":NEXT
        SCREEN 7:VIEW(9,9)-(99,99):WINDOW(0,0)-(9,9)
        FOR I=1 TO 40:CLS I MOD 3:LINE(0,0)-(I/9,2),I:GET(0,0)-(1,.7),S:GET(0,0)-(1,1),D#
        PUT(3,3),S:S(2)=-S(2):PUT(5,5),D#,OR:PCOPY I AND 1,2:FOR J=1 TO 9:NEXT J,I
        """,
    "two files, and the printer": """
        OPEN "O",1,"A":PRINT#1,STRING$(99,"1"):CLOSE:OPEN "I",1,"A":OPEN "R",2,"R",8:PUT 2,9
        WHILE NOT(EOF(1) OR EOF(2)):N=N+VAL(INPUT$(1,1)+" kg")+VAL("none"):GET 2,RND*8+1
        LPRINT N;CHR$(8);TAB(N MOD 99);CHR$(10):WEND
        """,
    "data": """
        10 FOR I=1 TO 40:READ A,B%,C#,D$:S#=S#+A*B%+C#:E$=RIGHT$(E$+D$,9):IF I AND 1 THEN RESTORE 30
        20 IF A<0 THEN RESTORE
        25 NEXT:DATA 1.5,2,.1,"a,b"
        30 DATA -1E3,&H10,3D-2, c
        """,
    "memory": """
        SCREEN 1:DEF SEG=&HB800:FOR I=0 TO 9000 STEP 97:POKE I,PEEK(I\\2) XOR I AND 255:NEXT
        SCREEN 0:FOR I=0 TO 99:POKE I,I:N=N+PEEK(I\\2):NEXT
        DEF SEG=&H5000:FOR I=0 TO 99:POKE I*9,I:N=N+PEEK(I):NEXT
        """,
    "string space": """
        CLEAR,7000:DIM A$(9):B$="":FOR I=1 TO 200:A$(I MOD 9)=MID$(A$(I MOD 7)+HEX$(I*99),2,30)+"xy"
        SWAP A$(1),B$:C$=B$:N=N+VAL(STR$(LEN(C$))):NEXT:N=FRE(0)
        """,
    "records": """
        OPEN "R",1,"R",16:FIELD 1,2 AS A$,4 AS B$,8 AS C$,2 AS D$
        FOR I=1 TO 50:LSET A$=MKI$(I):LSET B$=MKS$(I/3):LSET C$=MKD$(I/7#):RSET D$="x"
        PUT 1,I*2:NEXT
        FOR I=99 TO 1 STEP -1:GET 1,I:S#=S#+CVI(A$)+CVS(B$)+CVD(C$)+EOF(1):NEXT
        """,
    "fields laid again": """
        OPEN "R",1,"R",40:FIELD 1,40 AS R$:FOR I=0 TO 99:FIELD 1,I MOD 30 AS D$,5 AS A$(I MOD 3)
        LSET A$(I MOD 3)=STR$(I):S$=D$+A$(0):NEXT
        """,
    "numbers in text": """
        OPEN "O",1,"S":FOR I=1 TO 50:WRITE#1,I*1E-9,-I*1D+20,I*1D+20:NEXT:CLOSE:OPEN "I",1,"S"
        FOR I=1 TO 50:INPUT#1,A,B#,C:N#=N#+VAL("&H"+HEX$(I*999))+VAL("& 1 "+OCT$(I)):D#=D#+B#*A+C
        S$=STR$(VAL(STR$(I)+" 1.5E-"+STR$(I)))+STR$(VAL(STR$(I/7)+"!")):NEXT
        """,
    "sequential files": """
        OPEN "O",1,"S":FOR I=1 TO 50:WRITE#1,I,I/8,"a b":PRINT#1,I;TAB(9);"x",-I:NEXT:CLOSE
        OPEN "I",1,"S":WHILE NOT EOF(1):INPUT#1,A%,B,C$:D$=INPUT$(1,1):LINE INPUT#1,E$
        N=N+A%*B+LEN(C$+D$+E$):WEND
        """,
    "lines": """
        SCREEN 1:FOR I=1 TO 60:LINE(I*7-50,I)-(99,I*4),I:LINE-STEP(9,9),2,B,&HF0F0
        LINE(I,I)-STEP(4,30),I AND 3,BF:DRAW"BM99,99TA20U9R4":NEXT
        """,
    "circles": "SCREEN 2:FOR I=1 TO 60:CIRCLE(I*9,50),I:CIRCLE STEP(0,9),I*3,1,I/10,2,.7:NEXT",
    "paint": "SCREEN 7:CIRCLE(50,50),30,9:FOR I=1 TO 60:PAINT(50,50),I AND 7,9:NEXT",
    "images": """
        SCREEN 1:DIM P%(40):CIRCLE(5,5),5:GET(0,0)-(10,10),P%
        FOR I=1 TO 60:PUT(I,I),P%:PUT(I*2,9),P%,PRESET:PUT(9,I),P%,OR:NEXT
        """,
    "spokes": "SCREEN 1:FOR I=1 TO 60:CIRCLE(I*5,99),I,I,-I/10,-2:CIRCLE(9,I),9,,1,-I/11,2:NEXT",
    **{
        f"tiles and new images in SCREEN {mode}": f"""
            SCREEN {mode}:DIM P%(200):CIRCLE(50,50),30,1:T$=CHR$(9)
            FOR I=1 TO 60:PAINT(50,50),MKS$(I/7)+CHR$(I)+T$,1,T$:GET(I,40)-STEP(I\\2,9),P%
            PUT(I*4,99),P%,PRESET:PUT(I,120),P%:NEXT
            """
        for mode in (1, 2, 7, 10)
    },
    "DRAW with variables": """
        SCREEN 7:B$="":C#=0:J%=0:FOR I=1 TO 99:J%=I:C#=I/3:B$="R"+STR$(I)+"d=j %;"
        DRAW"BM=I;,=J%;TA-=C#;XB$;":DRAW"C="+VARPTR$(J%)+"X"+VARPTR$(B$):DRAW B$:NEXT
        """,
    "the BIOS's data": """
        DEF SEG=0:FOR I=1 TO 99:LOCATE I\\5+1,I\\2+1:POKE 1047,I:POKE 1040,I
        N=N+PEEK(1047)+PEEK(1097+I\\4)+PEEK(1159)+PEEK(I):NEXT
        DEF SEG=&HF000:FOR I=1 TO 99:N=N+PEEK(&HFA6E+I*9)+PEEK(-I):NEXT
        """,
    "BASIC's data": """
        DIM A%(9),B$(3):FOR I=0 TO 3:B$(I)=STR$(I)+"abc":NEXT:S$="x"+"yz":D#=0:J%=0
        FOR I=1 TO 200:J%=-I:D#=1#/I:POKE 106,I:POKE VARPTR(A%(I MOD 9))+1,I
        N=N+PEEK(VARPTR(I)+2)+PEEK(VARPTR(J%)-I MOD 5)+PEEK(VARPTR(D#)+I MOD 8)+PEEK(I+800)+PEEK(I)
        P=VARPTR(B$(I AND 3)):P=PEEK(P+1)+256*PEEK(P+2):POKE P+1,PEEK(P+2) XOR I
        P=VARPTR(S$):POKE PEEK(P+1)+256*PEEK(P+2),PEEK(PEEK(48)+256*PEEK(49)+I):NEXT
        """,
    "ports and the palette": """
        SCREEN 9:FOR I=0 TO 99:OUT &H3C8,I:OUT &H3C9,I:OUT &H3C4,2:OUT &H3C5,I
        PALETTE I AND 15,I\\2
        WAIT 97,1,1:OUT &H3C0,I AND 17:OUT &H3C7,I:N=N+INP(&H3C9)+INP(&H3C1)+INP(97):NEXT
        """,
    "colours and cells": """
        FOR I=1 TO 99:COLOR I MOD 32,I AND 7:PRINT STRING$(I,65+I MOD 9);
        N=N+SCREEN(CSRLIN,POS(0))+SCREEN(1,1,1):NEXT
        """,
    "seeds": """
        FOR I%=1 TO 60:RANDOMIZE I%:RANDOMIZE I%*999:RANDOMIZE RND:RANDOMIZE I%/7#:NEXT
        """,
    "traps held back": """
        10 ON KEY(1) GOSUB 30:KEY(1) ON:ON STRIG(2) GOSUB 30:STRIG(2) ON:FOR I=1 TO 300
        20 KEY(1) STOP:KEY(1) ON:NEXT:FOR I=1 TO 300:STRIG(2) STOP:STRIG(2) ON:NEXT:END
        30 STOP
        """,
    "quiet traps": """
        10 ON KEY(1) GOSUB 30:KEY(1) ON:ON TIMER(9) GOSUB 30:TIMER ON:ON ERROR GOTO 30
        20 FOR I=1 TO 300:N=N+I+ERR:NEXT:END
        30 STOP
        """,
    **{
        f"printing in SCREEN {mode}": f"""
            SCREEN {mode}:VIEW PRINT 3 TO 9
            FOR I=1 TO 60:PRINT I;TAB(9);CHR$(I*4 OR 32),SPC(1);:PRINT USING "#.## !";I/9;"ab":NEXT
            FOR I=3 TO 9:LOCATE I,I*2:PRINT "*";:NEXT
            """
        for mode in (0, 1, 2, 7, 9)
    },
}

#: Listings that must go back to the tree-walker at the right moment.
MIXED = {
    "subscripts": "FOR I=-2 TO 12 STEP .3:A(I)=1:B%(1,I)=A(I,1):C$(I*9999)=C$(I):NEXT",
    "an error at a WEND": "FOR I=1 TO 9:K=2:WHILE 1/K:K=K-1:WEND:NEXT",
    "an error in a DATA": "FOR I=1 TO 9:RESTORE:READ A:N=1/0:N=SQR(-1):NEXT\nDATA x",
    "an error in the handler": "FOR I=1 TO 99:E=1E37*I:ERROR 250:E=E*9:NEXT:RESUME",
    "endless GOSUB": "N=N+1:IF N<10050 THEN GOSUB 20",
    "RND before an error": "FOR I=1 TO 50:A=RND+RND/(I MOD 3):NEXT",
    "a counter that overflows": "FOR I%=32700 TO 32767:NEXT:FOR X=1.6E38 TO 1.7E38 STEP 9E36:NEXT",
    "a counter that changes type": "FOR I=1 TO 20:N=N+I:DEFINT I:NEXT:FOR I=1 TO 9:NEXT",
    "arrays made anew": "FOR I=1 TO 20:DIM A(I),B$(I):A(I)=I:B$(I)=STR$(I):ERASE A,B$:A(0)=1:NEXT",
    "functions redefined": "FOR I=1 TO 9:DEF FNA(X)=X:N=N+FNA(I):DEF FNA(X)=-2*X:N=N+FNA(I):NEXT",
    "a function defined late": "FOR I=1 TO 9:N=N+FNA(I):DEF FNA(X)=X:NEXT",
    "a function that calls itself": "DEF FNA(X)=FNA(X):FOR I=1 TO 2:N=FNA(I):NEXT",
    "long strings": 'FOR I=1 TO 12:A$=A$+A$+"x":MID$(A$,2)=A$:NEXT',
    "deep strings": "FOR I=1 TO 9:A$=" + '"a"+(' * 11 + '"b"' + ")" * 11 + ":NEXT",
    "string space": 'FOR I=1 TO 50:A$=A$+"x":N=N+LEN(MID$(A$,2))+FRE(0):PRINT A$;I:NEXT',
    "junk after WEND": "FOR I=1 TO 9:WHILE 0:WEND 1:NEXT",
    "modes": "FOR I=0 TO 9:SCREEN I MOD 3:PSET(319+I,199):N=N+POINT(I*80,I):PRINT I:NEXT",
    "POINT after PRINT": 'SCREEN 1:FOR I=1 TO 9:CLS:PRINT "#";POINT(I,2):NEXT',
    "full lines": "FOR I=1 TO 200:PRINT I;CHR$(I AND 63 OR 8),;TAB(I MOD 90);:NEXT",
    "FIX of a huge number": "FOR I=1 TO 38:A=A+FIX(-10^I)/10^I:NEXT",
    "TIMER and INKEY$": "FOR I=1 TO 500:N=N+TIMER+LEN(INKEY$):NEXT",
    "ticks and keys": "DEF SEG=0:FOR I=1 TO 500:N=N+PEEK(1132)+INP(96):POKE 1050,PEEK(1052):NEXT",
    "poked variables": "J%=0:FOR I=1 TO 50:N=N+J%:POKE VARPTR(J%),I:POKE VARPTR(I)+1,I:NEXT",
    "a poked program": "FOR I=1 TO 9:POKE 4717+6,I:N=N+PEEK(4723)+VARPTR(I):NEXT",
    "an image in singles": "SCREEN 1:DIM P(9):FOR I=1 TO 9:PRINT I:GET(8,I)-(15,9),P:N=N+P(1):NEXT",
    "DRAW with mistakes": 'SCREEN 1:FOR I=1 TO 9:A(1)=I:DRAW"R=A(1);A=I;U5XI;":DRAW"D=Q$;":NEXT',
    "missing lines": "FOR I=1 TO 9:GOTO 5:GOSUB 5:ON I GOTO 5,5:IF I>5 THEN 5\nNEXT",
    "CLEAR": "FOR I=1 TO 50:N=N+RND:NEXT:IF TIMER<14582.2 THEN CLEAR:GOTO 20",
    "TRON": "FOR I=1 TO 9:IF I=5 THEN TRON\nN=N+I:NEXT",
    "events": "ON TIMER(1) GOSUB 40:TIMER ON\nFOR I=1 TO 9000:NEXT:END\nN=N+I:RETURN",
}


def agreed(source, size, folder):
    for engine in ("tree", "native"):
        (folder / engine).mkdir()
    tree, native = (Run(source, engine, folder=folder / engine) for engine in ("tree", "native"))
    while tree.session.running:
        assert native.advance(size) == tree.advance(size)
        assert native.state() | native.work() == tree.state() | tree.work()
    assert not native.session.tier.obstacle
    tree.session.close()
    native.session.close()
    assert files_in(folder / "native") == files_in(folder / "tree")
    return native


@pytest.mark.parametrize("name", NATIVE)
def test_native_statements(name, tmp_path):
    run = agreed(NATIVE[name], 97, tmp_path)
    assert run.session.failure is None
    assert run.session.tier.executed > 0.85 * run.machine.control.executed


@pytest.mark.parametrize("name", MIXED)
def test_handing_back(name, tmp_path):
    lines = ["ON ERROR GOTO 999", *MIXED[name].split("\n"), "END"]
    source = "".join(f"{10 * n} {line}\n" for n, line in enumerate(lines, 1))
    run = agreed(source + "999 E=E+ERR*ERL:RESUME NEXT", 3001, tmp_path)
    assert run.session.tier.executed > 0


def test_quiet_looks_at_keys_and_stick_are_native():
    source = "DEF SEG=0:FOR I=1 TO 99:POKE 1050,PEEK(1052):N=N+INP(96)+STICK(1)+STRIG(0):NEXT"
    run = Run(source, "native")
    run.machine.devices.joystick.move(0, 1, 0)
    run.machine.devices.keyboard.free_looks = 400
    run.advance(1000)
    assert run.machine.devices.keyboard.free_looks == 400 - 4 * 99
    assert run.machine.variables.scalars["N!"].value == 64 * 99
    assert run.session.tier.executed > 290


def test_draw_follows_a_variable_that_clear_has_moved():
    source = """
        10 SCREEN 1:IF PEEK(106) THEN B%=5:A%=9 ELSE A%=2:B%=3
        20 FOR I=1 TO 2:DRAW"BM0,0R="+VARPTR$(A%):NEXT:PRINT POINT(0);
        30 IF A%=2 THEN POKE 106,1:CLEAR:GOTO 10
        """
    run = Run(source, "native")
    run.advance(100)
    assert run.printed.split() == [b"2", b"9"]


@pytest.mark.parametrize("engine", ["tree", "native"])
def test_items_before_a_mismatch_are_printed(engine):
    run = Run('PRINT USING "## ";1;2;"a"', engine)
    run.advance(9)
    assert run.printed.startswith(b" 1  2 ") and run.session.failure.number == 13


def test_fields_are_kept(tmp_path):
    source = """
        OPEN "R",1,"F",4:FIELD 1,2 AS A$,2 AS B$:FIELD 1,4 AS C$:LSET C$="abcd"
        FOR I=1 TO 5:MID$(A$,1)=CHR$(48+I):SWAP A$,B$:D$=C$:PRINT D$;:NEXT
        """
    run = Run(source, "native", folder=tmp_path)
    run.advance(100)
    run.session.close()
    assert run.printed == b"1bcd1b2d3b2d3b4d5b4d"
