/**
 * What a puzzle is, its file, and a solver's answer. Solvers and the referee share this package, so
 * it holds no arithmetic that finds or checks an answer.
 */
@NullMarked
package clocksaudit.puzzle;

import org.jspecify.annotations.NullMarked;
