package clocksaudit.tally;

/**
 * The most memory that a solver may take on one core, outside the JVM that judges it.
 *
 * @param virtualMib includes the address space that is reserved and never used
 */
public record Footprint(long residentMib, long virtualMib) {}
