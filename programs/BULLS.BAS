10 'BULLS - find the four secret digits
20 RANDOMIZE TIMER:POOL$="0123456789"
30 FOR I=1 TO 4:P=1+INT(RND*LEN(POOL$))
40 SECRET$=SECRET$+MID$(POOL$,P,1):POOL$=LEFT$(POOL$,P-1)+MID$(POOL$,P+1)
50 NEXT
60 PRINT "I am thinking of four different digits."
70 PRINT "A bull is a right digit in its place; a cow is one out of place."
80 WHILE BULLS<4
90 INPUT "Your guess (or Q to give up)";G$
100 IF G$="Q" OR G$="q" THEN PRINT "It was ";SECRET$;".":END
110 IF LEN(G$)<>4 THEN PRINT "Four digits, please.":GOTO 90
120 TRIES=TRIES+1:BULLS=0:COWS=0
130 FOR I=1 TO 4:D$=MID$(SECRET$,I,1)
140 IF MID$(G$,I,1)=D$ THEN BULLS=BULLS+1 ELSE IF INSTR(G$,D$) THEN COWS=COWS+1
150 NEXT
160 PRINT USING "  Bulls: #   Cows: #";BULLS;COWS
170 WEND
180 PRINT "Got it in";TRIES;"- well done!"
