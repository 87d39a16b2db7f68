package clocksaudit.benchmark;

import static clocksaudit.benchmark.Processes.audit;
import static clocksaudit.benchmark.Ratios.faster;
import static clocksaudit.benchmark.Ratios.share;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * Audits of people's programs. A cost per state is the time of a large sample, less that of a
 * sample of 40, divided by the number of extra states.
 */
final class ProgramRuns {
  private static final String CLOCKS_C = "examples/clocks.c";
  private static final String FLIP = "--problem=poj-1753";
  private static final int FEWEST = 40;
  private static final int ROUNDS = 3;
  private static final int CORES = Runtime.getRuntime().availableProcessors();

  private ProgramRuns() {}

  static void sources() throws IOException, InterruptedException {
    String solution = Processes.WORK + "/solution";
    Processes.seconds(List.of("cc", "-O2", "-o", solution, CLOCKS_C));
    int states = 40_000;
    // The program gets no input, so this times little more than starting a process.
    List<String> xargs =
        List.of("sh", "-c", "seq %s | xargs -n1 -P%s \"$0\"".formatted(states, CORES), solution);
    double[] times =
        Processes.medians(
            ROUNDS,
            List.of(
                xargs,
                sample(states + FEWEST, List.of(CLOCKS_C)),
                sample(FEWEST, List.of(CLOCKS_C))));
    share(
        "C source per state, against `xargs`",
        (times[1] - times[2]) / states,
        times[0] / states,
        "at most 0.5");
    warm("Java", "benchmarks/flip/Flip.java", 40_000, "at least 25");
    warm("Python", "benchmarks/flip/flip.py", 8000, "at least 6");
  }

  private static void warm(String language, String source, int states, String target)
      throws IOException, InterruptedException {
    int few = 400;
    List<String> warm = List.of(FLIP, source);
    List<String> cold = List.of(FLIP, "--cold", source);
    double[] times =
        Processes.medians(
            1,
            List.of(
                sample(states + FEWEST, warm),
                sample(FEWEST, warm),
                sample(few + FEWEST, cold),
                sample(FEWEST, cold)));
    faster(
        language + " source per state, against `--cold`",
        (times[0] - times[1]) / states,
        (times[2] - times[3]) / few,
        target);
  }

  static void check() throws IOException, InterruptedException {
    // The example has a bug, so status 1 is the success.
    String script =
        "bin/clocks-audit check --overwrite --output \"$0\" examples/clocks.cpp; test $? = 1";
    double[] times =
        Processes.medians(
            ROUNDS, List.of(audit(), List.of("sh", "-c", script, Processes.WORK + "/report")));
    share("`check` of a C++ solution with a bug, against Clocks", times[1], times[0], "at most 5");
  }

  static void grading() throws IOException, InterruptedException {
    Path folder = Files.createDirectories(Processes.WORK.resolve("class"));
    int states = 2000;
    List<String> grade = sample(states, List.of(FLIP, folder.toString()));
    grade.set(1, "grade");
    List<List<String>> commands =
        new ArrayList<>(List.of(grade, audit(FLIP, "--sample=" + FEWEST)));
    List<String> extensions =
        List.of("c", "c", "cpp", "cpp", "java", "java", "py", "py", "pas", "pas");
    for (int i = 0; i < extensions.size(); i++) {
      String extension = extensions.get(i);
      Path original =
          Path.of(
              "benchmarks/flip",
              extension.equals("java") ? "Flip.java" : "flip." + extension.replace("cpp", "c"));
      Path copy =
          Files.copy(
              original, folder.resolve(i + "." + extension), StandardCopyOption.REPLACE_EXISTING);
      commands.add(sample(states, List.of(FLIP, copy.toString())));
    }
    double[] times = Processes.medians(ROUNDS, commands);
    double startUp = times[1];
    double apart = Arrays.stream(times, 2, times.length).sum();
    share(
        "`grade` of ten, against ten runs less nine start-ups",
        times[0],
        apart - (extensions.size() - 1) * startUp,
        "at most 1");
  }

  private static List<String> sample(int states, List<String> rest) {
    List<String> command = new ArrayList<>(audit("--sample=" + states));
    command.addAll(rest);
    return command;
  }
}
