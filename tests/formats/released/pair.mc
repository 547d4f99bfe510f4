[M2] (sparselife)
#R B36/S23
#G 48
#N Glider and block
#O A. Tester
#C First comment.
#C Second: é.
.......*$$......**$
4 0 0 0 1
$*$*$
4 0 0 3 0
5 0 0 2 4
$$..**$..**$
4 0 0 0 6
5 7 0 0 0
6 5 0 0 8
