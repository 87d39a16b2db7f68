/**
 * What a puzzle is, and how puzzles, states and answers are written. Solvers and the referee share
 * this package, so it holds no move arithmetic.
 */
@NullMarked
package clocksaudit.puzzle;

import org.jspecify.annotations.NullMarked;
