<?xml version="1.0" encoding="UTF-8"?><testsuite name="Towers" tests="1" failures="1" errors="0" time="0.322">
<testcase classname="Towers" name="Hasty" time="0.322"><failure type="failed" message="Gives wrong moves on 9 of the 81 boards.">Gives wrong moves on 9 of the 81 boards.

The simplest failing board (cases/28.in in the report):
  1 1
  1 0
Right answer   2 4 3 5 4 1 2 4
Its answer     4 3 5 4 1 2 4
Move 1 of its answer, '4', is the first that does not lead closer to the goal. Before it, this board
is 8 moves away.
  1 1
  1 0</failure></testcase></testsuite>
