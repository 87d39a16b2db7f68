/**
 * Runs a program: bytes in, bytes and an ending out, in bounded time and memory, and leaving
 * nothing behind. It knows no puzzle.
 */
@NullMarked
package clocksaudit.program.launch;

import org.jspecify.annotations.NullMarked;
