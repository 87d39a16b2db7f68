<?xml version="1.0" encoding="UTF-8"?><testsuite name="poj-1753" tests="3" failures="2" errors="0">
<testcase classname="poj-1753" name="class/broken.c"><failure type="not_compiled" message="Cannot build it: it does not compile. broken.c:1:25: error: expected expression before ‘}’ token">Cannot build it: it does not compile.
broken.c: In function ‘main’:
broken.c:1:25: error: expected expression before ‘}’ token
    1 | int main(void) { return }
      |                         ^</failure></testcase>
<testcase classname="poj-1753" name="class/right.c"><system-out>Passed on 100 states.</system-out></testcase>
<testcase classname="poj-1753" name="class/wrong.c"><failure type="failed" message="2 wrong_count, the simplest on state 0. There are too few failures to claim a pattern.">2 wrong_count, the simplest on state 0. There are too few failures to claim a pattern.</failure></testcase></testsuite>
