% Conway's Life on a bounded grid.
%
% Input:   alive(0,X,Y) facts. All other cells start dead.
% Output:  alive(I,X,Y): cell X,Y lives at generation I.
%
%     echo 'alive(0,4..6,5).' | clingo life.lp - -c size=10 -c steps=2 0

#const size = 10.
#const steps = 2.

cell(1..size, 1..size).

% state(I,X,Y,S): S is 1 if the cell lives at generation I, and 0 if it is dead.
state(0,X,Y,1) :- cell(X,Y), alive(0,X,Y).
state(0,X,Y,0) :- cell(X,Y), not alive(0,X,Y).

% All outside the grid is dead. Only the ring around it can matter.
state(0..steps,X,Y,0) :- X = 0..size+1, Y = 0..size+1, not cell(X,Y).

% Add up three cells side by side, then three such rows, and leave out the cell in the middle.
row(I,X,Y,A+B+C) :- state(I,X-1,Y,A), state(I,X,Y,B), state(I,X+1,Y,C).
neighbours(I,X,Y,A+B+C-S) :- row(I,X,Y-1,A), row(I,X,Y,B), row(I,X,Y+1,C), state(I,X,Y,S).

% fate(S,N,T): a cell in state S with N live neighbours goes to state T.
fate(0,3,1).                                   % Birth.
fate(1,2..3,1).                                % Survival.
fate(S,N,0) :- S = 0..1, N = 0..8, not fate(S,N,1).

state(I+1,X,Y,T) :- state(I,X,Y,S), neighbours(I,X,Y,N), fate(S,N,T), I < steps.

% Later generations are guessed and then held to the states, not derived from them. That leaves no
% negation or count inside the recursion, so the grounder works out a given start by itself.
alive(I,X,Y) :- I = 1..steps, cell(X,Y), not dead(I,X,Y).
dead(I,X,Y) :- I = 1..steps, cell(X,Y), not alive(I,X,Y).
:- state(I,X,Y,1), not alive(I,X,Y).
:- state(I,X,Y,0), alive(I,X,Y).

#show alive/3.
