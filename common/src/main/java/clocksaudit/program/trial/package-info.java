/**
 * Runs a program to learn more than its verdict: which problem it solves, and the shortest input
 * that shows a fault.
 */
@NullMarked
package clocksaudit.program.trial;

import org.jspecify.annotations.NullMarked;
