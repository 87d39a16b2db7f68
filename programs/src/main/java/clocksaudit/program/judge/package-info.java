/**
 * Judges a program on one slice, and finds the state that makes a run fail. Start with {@link
 * clocksaudit.program.judge.ProgramJudge}.
 */
@NullMarked
package clocksaudit.program.judge;

import org.jspecify.annotations.NullMarked;
