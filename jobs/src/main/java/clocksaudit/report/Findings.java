package clocksaudit.report;

import clocksaudit.puzzle.Puzzle;
import clocksaudit.slice.Receipt;
import clocksaudit.solver.Entrant;
import clocksaudit.tally.Tally;
import clocksaudit.tally.TraitCounts;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * All that an audit found.
 *
 * @param judged the traits of the judged states, or null if there was no failure to compare them
 *     with
 */
public record Findings(
    Puzzle puzzle,
    Entrant solver,
    Summary summary,
    Tally tally,
    List<Receipt> receipts,
    @Nullable TraitCounts judged) {}
