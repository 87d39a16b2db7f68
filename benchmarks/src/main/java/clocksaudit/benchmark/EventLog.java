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
import java.util.Optional;
import java.util.concurrent.TimeUnit;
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

  /** The events of a type, such as JobStart, that have been written whole so far. */
  List<JsonNode> events(String type) throws IOException {
    List<JsonNode> events = new ArrayList<>();
    ObjectMapper json = new ObjectMapper();
    for (File log :
        requireNonNull(folder.toFile().listFiles((parent, name) -> !name.startsWith(".")))) {
      String text = Files.readString(log.toPath());
      for (String line : text.substring(0, text.lastIndexOf('\n') + 1).lines().toList()) {
        if (line.startsWith("{\"Event\":\"SparkListener" + type + "\"")) {
          events.add(json.readTree(line));
        }
      }
    }
    return events;
  }

  /** When the first job with a name that starts so was submitted, in seconds since the epoch. */
  Optional<Double> startOf(String name) throws IOException {
    return events("JobStart").stream()
        .filter(job -> job.at("/Properties/spark.job.description").asText().startsWith(name))
        .map(job -> seconds(job, "/Submission Time"))
        .findFirst();
  }

  /** Waits until this process has submitted such a job. */
  double awaitStartOf(String name, Process audit) throws IOException, InterruptedException {
    while (startOf(name).isEmpty()) {
      if (audit.waitFor(1, TimeUnit.SECONDS)) {
        throw new IllegalStateException("The audit ended before the job " + name);
      }
    }
    return startOf(name).orElseThrow();
  }

  static double seconds(JsonNode event, String field) {
    return event.requiredAt(field).asDouble() / 1000;
  }
}
