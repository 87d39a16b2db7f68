/** Measures speed as ratios to baselines that run alongside. {@code benchmarks/run} starts it. */
@NullMarked
package clocksaudit.benchmark;

import org.jspecify.annotations.NullMarked;
