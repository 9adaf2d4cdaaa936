% Life for a start that is not known: the base of before.lp and find.lp.
%
% It has the same models as life.lp. That one suits the grounder; this one suits the solver, which
% can reason from a cell's fate back to the count around it, and so searches many times faster.

#const size = 10.
#const steps = 2.

cell(1..size, 1..size).
offset(DX,DY) :- DX = -1..1, DY = -1..1, (DX,DY) != (0,0).

% Each live neighbour scores 2 and the cell itself 1. So 6 is a birth, and 5 and 7 are survival.
lives(I+1,X,Y) :- I = 0..steps-1, cell(X,Y),
    5 <= #sum { 2,DX,DY : offset(DX,DY), alive(I,X+DX,Y+DY); 1 : alive(I,X,Y) } <= 7.

{ alive(1..steps,X,Y) } :- cell(X,Y).
:- lives(I,X,Y), not alive(I,X,Y).
:- alive(I,X,Y), I > 0, not lives(I,X,Y).

#show alive/3.
