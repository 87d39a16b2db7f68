/**
 * Runs a program to learn more than its verdict: which problem it solves, the shortest input that
 * shows a fault, and which tests catch it.
 */
@NullMarked
package clocksaudit.program.trial;

import org.jspecify.annotations.NullMarked;
