<?xml version="1.0" encoding="UTF-8"?><testsuite name="luogu-p2040" tests="3" failures="2" errors="0" time="1.038">
<testcase classname="luogu-p2040" name="first" time="0.539"><system-out>Passed on all 512 states.</system-out></testcase>
<testcase classname="luogu-p2040" name="second" time="0.499"><failure type="failed" message="Gives the wrong number of moves on 1 of the 512 boards.">Gives the wrong number of moves on 1 of the 512 boards.</failure></testcase>
<testcase classname="luogu-p2040" name="third" time="0"><failure type="not_graded" message="It holds no program, only 'notes.docx'. The source file must be handed in again.">It holds no program, only 'notes.docx'. The source file must be handed in again.</failure></testcase></testsuite>
