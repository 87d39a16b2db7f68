/** Grading a class: its submissions, marks, tests, pages and exports. */
@NullMarked
package clocksaudit.grade;

import org.jspecify.annotations.NullMarked;
