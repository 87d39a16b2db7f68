/**
 * Which states are judged, how they are cut into slices, the judging of one slice, and the proof
 * that the slices covered what they should.
 */
@NullMarked
package clocksaudit.slice;

import org.jspecify.annotations.NullMarked;
