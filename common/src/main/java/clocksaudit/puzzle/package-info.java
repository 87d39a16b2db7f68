/**
 * What a puzzle is, its file, and a solver's answer. Solvers and the referee share this package, so
 * it holds no move arithmetic.
 */
@NullMarked
package clocksaudit.puzzle;

import org.jspecify.annotations.NullMarked;
