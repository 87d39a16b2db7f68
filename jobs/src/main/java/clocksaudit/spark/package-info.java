/** All use of Spark. The few Scala classes that it needs are the same for Scala 2.12 and 2.13. */
@NullMarked
package clocksaudit.spark;

import org.jspecify.annotations.NullMarked;
