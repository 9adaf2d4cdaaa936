10 'RIPPLE - a surface plot, with its hidden lines left out
20 KEY OFF:SCREEN 9:CLS:DIM TOP%(639)
30 DEF FNHEIGHT(R)=110*COS(R*1.6)/(1+R*R/5)
40 FOR I%=0 TO 639:TOP%(I%)=350:NEXT
50 'Rows go from front to back, so a point shows only above all before it
60 FOR ROW=-25 TO 25:SEEN=0
70 FOR X%=-220 TO 220
80 Z=FNHEIGHT(SQR((X%/25)^2+(ROW/3)^2))
90 PX%=320+X%+ROW*3:PY%=200-ROW*4-Z
100 IF PY%>=TOP%(PX%) THEN SEEN=0:GOTO 130
110 C=9+(Z>-8)*-2-(Z>12)*3-(Z>70):IF SEEN THEN LINE-(PX%,PY%),C ELSE PSET(PX%,PY%),C
120 TOP%(PX%)=PY%:SEEN=1
130 NEXT X%,ROW
140 LOCATE 1,1:PRINT "z = cos(1.6r) / (1 + r^2/5)"
