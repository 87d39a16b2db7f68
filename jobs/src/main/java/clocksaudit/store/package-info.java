/**
 * Storage on any Hadoop file system: typed Parquet tables, the journal of an unfinished audit, and
 * drafts that are published whole.
 */
@NullMarked
package clocksaudit.store;

import org.jspecify.annotations.NullMarked;
