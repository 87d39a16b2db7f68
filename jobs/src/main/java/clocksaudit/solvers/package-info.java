/** What the job can audit: a built-in solver, a Java class or a program. */
@NullMarked
package clocksaudit.solvers;

import org.jspecify.annotations.NullMarked;
