package clocksaudit.benchmark;

import static clocksaudit.benchmark.Processes.audit;
import static clocksaudit.benchmark.Ratios.faster;
import static clocksaudit.benchmark.Ratios.share;

import clocksaudit.order.StateOrder;
import clocksaudit.order.StateSpace;
import clocksaudit.problem.Problem;
import clocksaudit.problem.ProblemFile;
import clocksaudit.referee.algebra.Algebra;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * Audits of people's programs. A cost per state is what the states add to an audit of the fewest.
 */
final class ProgramRuns {
  private static final String CLOCKS_C = "examples/clocks.c";
  private static final String FLIP = "--problem=poj-1753";
  private static final int FEWEST = 40;
  private static final int ROUNDS = 3;
  private static final int CORES = Runtime.getRuntime().availableProcessors();

  private ProgramRuns() {}

  static void sources() throws IOException, InterruptedException {
    String solution = build(Path.of(CLOCKS_C));
    Path withFiles =
        Files.writeString(
            Processes.WORK.resolve("files.c"),
            Files.readString(Path.of(CLOCKS_C))
                .replace(
                    "int need[DIALS], face;",
                    "int need[DIALS], face; freopen(\"in\", \"r\", stdin); freopen(\"out\", \"w\", stdout);"));
    int states = 40_000;
    List<String> xargs =
        List.of("sh", "-c", "seq %d | xargs -n1 -P%d \"$0\"".formatted(states, CORES), solution);
    List<List<String>> ways =
        List.of(
            List.of(CLOCKS_C),
            List.of("--reads=in", "--writes=out", withFiles.toString()),
            List.of("--", solution));
    List<List<String>> commands = new ArrayList<>(List.of(xargs));
    ways.forEach(
        way -> commands.addAll(List.of(sample(states + FEWEST, way), sample(FEWEST, way))));
    commands.add(bareLoops(states));
    double[] times = Processes.medians(ROUNDS, commands);
    share(
        "C source per state, against bare `vfork` loops",
        (times[1] - times[2]) / states,
        times[7] / states,
        1.3);
    share("The same, against `xargs`", (times[1] - times[2]) / states, times[0] / states, 0.5);
    share(
        "The same with `--reads` and `--writes`",
        (times[3] - times[4]) / states,
        times[0] / states,
        1.2);
    share("The same as a command", (times[5] - times[6]) / states, times[0] / states, 1.2);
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

  static void problems() throws IOException, InterruptedException {
    double[] times =
        Processes.medians(
            ROUNDS,
            List.of(audit(), audit("--stream", CLOCKS_C), audit(FLIP, "benchmarks/flip/flip.c")));
    share("Clocks in C by `--stream`, against the default", times[1], times[0], 2);
    share("All of `poj-1753` in C, against the default", times[2], times[0], 4);

    Path source =
        Files.writeString(
            Processes.WORK.resolve("acwing.c"),
            "#define PROBLEM ACWING\n"
                + Files.readString(Path.of("jobs/src/test/resources/judges.c")));
    Problem problem = ProblemFile.load("acwing-95");
    int states = 1_000_000;
    int cases = problem.format().cases();
    StateOrder order = StateOrder.sampleOrder(new StateSpace(problem), Algebra.of(problem), states);
    Path inputs = Files.createDirectories(Processes.WORK.resolve("inputs"));
    for (int from = 0; from < states; from += cases) {
      Files.writeString(
          inputs.resolve(from + ".in"), problem.format().input(order.states(from, from + cases)));
    }
    String byHand =
        "ls \"$1\"/*.in | xargs -P%d -n100 sh -c 'for f; do \"$0\" < \"$f\"; done' \"$0\""
            .formatted(CORES);
    List<String> way = List.of("--problem=acwing-95", source.toString());
    times =
        Processes.medians(
            1,
            List.of(
                List.of("sh", "-c", byHand, build(source), inputs.toString()),
                sample(states, way),
                sample(FEWEST, way)));
    share(
        "`acwing-95` per state, against the program by hand",
        (times[1] - times[2]) / states,
        times[0] / states,
        2);
  }

  static void check() throws IOException, InterruptedException {
    // The example has a bug, so status 1 is the success.
    String script =
        "bin/clocks-audit check --overwrite --output \"$0\" examples/clocks.cpp; test $? = 1";
    double[] times =
        Processes.medians(
            ROUNDS, List.of(audit(), List.of("sh", "-c", script, Processes.WORK + "/report")));
    share("`check` of a C++ solution with a bug, against the default", times[1], times[0], 5);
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
    double apart = Arrays.stream(times, 2, times.length).sum();
    share(
        "`grade` of ten, against ten runs less nine start-ups", times[0], apart - 9 * times[1], 1);
  }

  static void largeClass() throws IOException, InterruptedException {
    double ofHundred = secondsPerStudent(100);
    share(
        "A student in a class of 1,000 in a 1 GiB heap, against one of 100",
        secondsPerStudent(1000),
        ofHundred,
        1.2);
  }

  /** Each student has a folder with a different source, which is judged on all 512 states. */
  private static double secondsPerStudent(int students) throws IOException, InterruptedException {
    Path folder = Processes.WORK.resolve("class-of-" + students);
    String solution = Files.readString(Path.of("benchmarks/flip/lights.cpp"));
    for (int i = 0; i < students; i++) {
      Files.writeString(
          Files.createDirectories(folder.resolve("student " + i)).resolve("main.cpp"),
          solution + "int student = " + i + ";\n");
    }
    List<String> grade =
        new ArrayList<>(
            audit(
                "--problem=luogu-p2040",
                "--students",
                "--conf=spark.driver.memory=1g",
                folder.toString()));
    grade.set(1, "grade");
    return Processes.seconds(grade) / students;
  }

  /** A loop for each core, which runs the program linked statically, as the tool does. */
  private static List<String> bareLoops(int states) throws IOException, InterruptedException {
    String loop = Processes.WORK + "/bare-loop";
    String program = Processes.WORK + "/static";
    Processes.seconds(List.of("cc", "-O2", "-o", loop, "benchmarks/flip/bare-loop.c"));
    Processes.seconds(List.of("cc", "-O2", "-static", "-o", program, CLOCKS_C));
    String script =
        "seq %d | xargs -P%1$d -I_ \"$0\" %d '9 9 12 6 6 6 6 3 6' \"$1\""
            .formatted(CORES, states / CORES);
    return List.of("sh", "-c", script, loop, program);
  }

  private static String build(Path source) throws IOException, InterruptedException {
    String solution = Processes.WORK + "/solution";
    Processes.seconds(List.of("cc", "-O2", "-o", solution, source.toString()));
    return solution;
  }

  private static List<String> sample(int states, List<String> rest) {
    List<String> command = new ArrayList<>(audit("--sample=" + states));
    command.addAll(rest);
    return command;
  }
}
