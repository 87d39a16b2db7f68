<?xml version="1.0" encoding="UTF-8"?><testsuite name="eight-function" tests="2" failures="1" errors="0" time="4.958">
<testcase classname="eight-function" name="right.py" time="1.881"><system-out>Passed on 100 of 362,880 states.</system-out></testcase>
<testcase classname="eight-function" name="wrong.py" time="3.077"><failure type="failed" message="Uses more moves than it needs on 29 of the 52 solvable boards tried.">Uses more moves than it needs on 29 of the 52 solvable boards tried.</failure></testcase></testsuite>
