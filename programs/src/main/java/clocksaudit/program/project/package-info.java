/**
 * Finds the programs among the files that people hand in: in folders and zips, each with its
 * helpers.
 */
@NullMarked
package clocksaudit.program.project;

import org.jspecify.annotations.NullMarked;
