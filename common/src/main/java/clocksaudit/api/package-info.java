/**
 * Audits a Java solver from a test. This is the only public API, and it needs neither Spark nor
 * JUnit.
 */
@NullMarked
package clocksaudit.api;

import org.jspecify.annotations.NullMarked;
