package clocksaudit.benchmark;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** Spark's event log of one audit. */
record EventLog(Path folder) {
  static EventLog create() throws IOException {
    return new EventLog(Files.createTempDirectory(Processes.WORK, "events"));
  }

  /** The audit's options that have it write this log. */
  List<String> options() {
    return Stream.of("enabled=true", "dir=" + folder, "compress=false", "rolling.enabled=false")
        .map(setting -> "--conf=spark.eventLog." + setting)
        .toList();
  }

  /** The events of a type, such as JobStart, in the log of an audit that has ended. */
  List<JsonNode> events(String type) throws IOException {
    List<JsonNode> events = new ArrayList<>();
    ObjectMapper json = new ObjectMapper();
    for (File log :
        requireNonNull(folder.toFile().listFiles((parent, name) -> !name.startsWith(".")))) {
      for (String line : Files.readAllLines(log.toPath())) {
        if (line.startsWith("{\"Event\":\"SparkListener" + type + "\"")) {
          events.add(json.readTree(line));
        }
      }
    }
    return events;
  }

  static double seconds(JsonNode event, String field) {
    return event.requiredAt(field).asDouble() / 1000;
  }
}
