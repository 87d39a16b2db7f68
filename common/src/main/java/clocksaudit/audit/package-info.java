/**
 * The audit without Spark: the order of the states, the judging of one slice, blame when a run of
 * many states fails, tallies, and the proof that the slices covered what they should.
 */
@NullMarked
package clocksaudit.audit;

import org.jspecify.annotations.NullMarked;
