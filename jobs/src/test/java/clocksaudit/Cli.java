package clocksaudit;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import clocksaudit.cli.Main;
import clocksaudit.cli.Terminal;
import clocksaudit.spark.Interruption;
import java.io.ByteArrayInputStream;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.FutureTask;
import java.util.stream.Stream;

/**
 * A command that ran in this JVM. Unless it has Spark settings, it uses the {@link SharedSpark}.
 */
public record Cli(int status, String out, String err) {
  public static final String ROW =
      Path.of("src/test/resources/row.toml").toAbsolutePath().toString();
  public static final String ROW_SOLVER =
      Path.of("src/test/resources/row.sh").toAbsolutePath().toString();

  public static Cli run(Object... args) {
    return piped("", args);
  }

  public static Cli piped(String stdin, Object... args) {
    return run(stdin, new Interruption(), new StringWriter(), args);
  }

  /** Runs a command, and sends it Ctrl-C as soon as the condition holds. */
  public static Cli interrupted(Callable<Boolean> when, Object... args) throws Exception {
    return interrupted(new StringWriter(), when, args);
  }

  /** The same, as soon as it has printed this on stderr. */
  public static Cli interruptedAfter(String text, Object... args) throws Exception {
    StringWriter err = new StringWriter();
    return interrupted(err, () -> err.toString().contains(text), args);
  }

  private static Cli interrupted(StringWriter err, Callable<Boolean> when, Object[] args)
      throws Exception {
    Interruption interruption = new Interruption();
    FutureTask<Cli> run = new FutureTask<>(() -> run("", interruption, err, args));
    new Thread(run).start();
    while (!run.isDone() && !when.call()) {
      Thread.sleep(5);
    }
    interruption.raise(2);
    return run.get();
  }

  private static Cli run(String stdin, Interruption interruption, StringWriter err, Object[] args) {
    StringWriter out = new StringWriter();
    Terminal terminal =
        new Terminal(
            new ByteArrayInputStream(stdin.getBytes(UTF_8)),
            new PrintWriter(out),
            new PrintWriter(err),
            false,
            interruption);
    List<String> words = words(args);
    if (words.stream().anyMatch(word -> word.matches("--(master|conf)(=.*)?"))) {
      SharedSpark.stop();
    } else if (!words.isEmpty() && !words.get(0).matches("solve|describe|show|help|--help")) {
      SharedSpark.get();
    }
    int status = Main.run(terminal, words.toArray(String[]::new));
    return new Cli(status, out.toString(), err.toString());
  }

  /** Lists among the arguments are spread out. */
  public static List<String> words(Object... args) {
    return Stream.of(args)
        .flatMap(arg -> arg instanceof List<?> list ? list.stream() : Stream.of(arg))
        .map(Object::toString)
        .toList();
  }

  /** The arguments that audit the row puzzle's solver, which first runs this code on each state. */
  public static List<String> row(String code) {
    return List.of("--puzzle", ROW, "--", "sh", ROW_SOLVER, code);
  }

  /** Its stdout without the line breaks that wrap long sentences. */
  public String unwrapped() {
    return out.replaceAll("(?<!\n)\n(?=\\S)|\n {4}(?=\\S)", " ");
  }

  public Cli assertStatus(int expected) {
    assertThat(status).as("%s%s", out, err).isEqualTo(expected);
    return this;
  }

  /** An expected failure is one plain line, and no verdict. */
  public void assertRefused(int expected, String... words) {
    assertStatus(expected);
    assertThat(out).isEmpty();
    assertThat(err.lines().filter(line -> line.startsWith("clocks-audit: ")))
        .singleElement()
        .asString()
        .contains(words);
    assertThat(err).doesNotContain("\tat ");
  }
}
