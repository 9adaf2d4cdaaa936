% Which patterns of `cells` cells come back after exactly `steps` generations, moved by dx,dy?
%
%     clingo search.lp find.lp -c size=7 -c steps=4 -c cells=5 -c dx=1 -c dy=1

#const cells = 4.
#const dx = 0.
#const dy = 0.

% Nothing is born on the rim of the grid, so a result holds on the endless plane too.
inner(2..size-1, 2..size-1).
:- alive(I,X,Y), not inner(X,Y).

{ alive(0,X,Y) : inner(X,Y) } = cells.

% A pattern that came back sooner would do so at a divisor of the period, moved in proportion.
lap(I, dx*I/steps, dy*I/steps) :- I = 1..steps, steps\I = 0, (dx*I)\steps = 0, (dy*I)\steps = 0.
differs(I) :- lap(I,DX,DY), alive(0,X,Y), not alive(I,X+DX,Y+DY).
differs(I) :- lap(I,DX,DY), alive(I,X,Y), not alive(0,X-DX,Y-DY).
:- differs(steps).
:- lap(I,_,_), I < steps, not differs(I).

% Push the whole run into the top left corner, so that it is not found again elsewhere.
:- not alive(_,2,_).
:- not alive(_,_,2).
