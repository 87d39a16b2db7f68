package clocksaudit.cli;

import clocksaudit.spark.Settings;
import clocksaudit.text.BadInputException;
import clocksaudit.text.Text;
import java.io.File;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Finds the files that the driver reads from its own disk, such as a puzzle or a source. Users of
 * spark-submit name them by a file: URI, or by the name under which --files has sent them.
 *
 * @param shipped the files that were sent with the job and are on this machine
 * @param shippedNames the names of all the files that were sent with the job
 */
record DriverFiles(List<Path> shipped, List<String> shippedNames) {
  /** For a command that does not use Spark. */
  static final DriverFiles NONE_SHIPPED = new DriverFiles(List.of(), List.of());

  private static final Pattern URI_SCHEME = Pattern.compile("([A-Za-z][\\w+.-]*):/");

  static DriverFiles of(Settings settings) {
    return new DriverFiles(settings.shippedFromHere(), settings.shippedNames());
  }

  /** The path for a name. A name that is neither a URI nor that of a sent file stays as it is. */
  String locate(String name) {
    Matcher scheme = URI_SCHEME.matcher(name);
    if (new File(name).exists()) {
      return name;
    } else if (scheme.lookingAt()) {
      BadInputException.require(scheme.group(1).equals("file"), notOnThisDisk(name));
      return new org.apache.hadoop.fs.Path(name).toUri().getPath();
    }
    Optional<Path> sent =
        shipped.stream().filter(file -> file.toFile().getName().equals(name)).findFirst();
    BadInputException.require(
        sent.isPresent() || !shippedNames.contains(name), notOnThisDisk(name));
    return sent.map(Path::toString).orElse(name);
  }

  private static String notOnThisDisk(String name) {
    return "The driver reads %s from its own disk, and it is not there. Copy it to the driver's machine, and give its path there."
        .formatted(Text.quote(name));
  }
}
