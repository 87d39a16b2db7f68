/**
 * Spark and its plumbing. It keeps to Spark's Java API, which is the same for Scala 2.12 and 2.13.
 */
@NullMarked
package clocksaudit.spark;

import org.jspecify.annotations.NullMarked;
