package clocksaudit.job.spec;

import clocksaudit.store.HadoopFolder;
import java.util.SortedMap;

/**
 * Where the results go, and in what form.
 *
 * @param resume whether to go on with the same audit, if the folder holds it
 * @param labels the user's own, which the summary stores
 * @param json whether the summary is printed as JSON
 * @param exitZero whether a failed audit exits with status 0
 */
public record Destination(
    String folder,
    boolean overwrite,
    boolean resume,
    SortedMap<String, String> labels,
    boolean json,
    boolean exitZero) {

  Destination overwriting() {
    return new Destination(folder, true, resume, labels, json, exitZero);
  }

  /** For the run that goes on with this one's work, whose folder is known by now. */
  public Destination resumedIn(HadoopFolder output) {
    return new Destination(output.toString(), overwrite, true, labels, json, exitZero);
  }
}
