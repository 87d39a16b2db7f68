package clocksaudit.tally;

import clocksaudit.order.Slice;
import java.io.Serializable;
import org.jspecify.annotations.Nullable;

/**
 * What one attempt at a slice did.
 *
 * @param judged the part of the slice that was judged
 * @param name names its files, which count only if it is in the ledger
 * @param version the hash of the solver's files as the executor found them, if it has files
 * @param provisional whether its result can be withdrawn
 */
public record Attempt(
    Slice judged,
    long mismatches,
    String executor,
    long elapsedMs,
    String name,
    @Nullable String version,
    boolean provisional)
    implements Serializable {}
