package clocksaudit.job;

/**
 * Where the report goes.
 *
 * @param resume whether to go on with an unfinished audit for it
 */
public record Destination(String folder, boolean overwrite, boolean resume) {}
