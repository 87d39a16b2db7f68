package clocksaudit.tally;

/**
 * One length, as the referee and the solver see it.
 *
 * @param bfsStates the states judged that are this far from solved
 * @param solverStates the answers of this length that solve their state
 * @param mismatches the mismatches among the states that are this far from solved
 */
public record LengthRow(int length, long bfsStates, long solverStates, long mismatches) {}
