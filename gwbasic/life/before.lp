% Which starts become the goal after `steps` generations?
%
% Input:  goal(X,Y) facts, the cells that live in the end.
%
%     echo 'goal(4..6,5).' | clingo search.lp before.lp - -c steps=1 -c smallest=1

#const smallest = 0.
#defined goal/2.

{ alive(0,X,Y) } :- cell(X,Y).

:- goal(X,Y), not alive(steps,X,Y).
:- alive(steps,X,Y), not goal(X,Y).

#minimize { 1,X,Y : alive(0,X,Y), smallest = 1 }.
