package clocksaudit.api.spark;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import clocksaudit.Cli;
import clocksaudit.DuckDb;
import clocksaudit.Gate;
import clocksaudit.RowClass;
import clocksaudit.SharedSpark;
import clocksaudit.cli.Main;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.PrintStream;
import java.net.URL;
import java.net.URLClassLoader;
import java.net.URLConnection;
import java.net.URLStreamHandler;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.FutureTask;
import java.util.concurrent.atomic.AtomicBoolean;
import org.apache.spark.SparkConf;
import org.apache.spark.api.java.JavaSparkContext;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SparkAuditTest {
  private static final String CLOCKS = "384fef53eb14612e";
  private static final String WRONG_ONCE = "if (" + RowClass.PLANTED + ") return null;";

  @TempDir Path folder;
  private JavaSparkContext spark;
  private final ClassLoader loader = Thread.currentThread().getContextClassLoader();
  private final Locale locale = Locale.getDefault();

  private void start(String... settings) {
    SharedSpark.stop();
    SparkConf conf =
        new SparkConf().setMaster("local[2]").setAppName("theirs").set("spark.ui.enabled", "false");
    for (int i = 0; i < settings.length; i += 2) {
      conf.set(settings[i], settings[i + 1]);
    }
    spark = new JavaSparkContext(conf);
  }

  @AfterEach
  void restore() {
    Thread.currentThread().setContextClassLoader(loader);
    Locale.setDefault(locale);
    spark.close();
  }

  private SparkAudit.Result run(Object... options) {
    return SparkAudit.run(spark.sc(), Cli.words(options));
  }

  private SparkAudit.Result row(Object... options) {
    return run(
        "--puzzle",
        Cli.ROW,
        "--solver",
        "mine.Row",
        "--overwrite",
        "--output",
        folder.resolve("row"),
        Cli.words(options));
  }

  @ParameterizedTest
  @ValueSource(strings = {"JavaSerializer", "KryoSerializer"})
  void itGivesWhatTheCommandWouldWithAnySerializerAndLocale(String serializer) throws Exception {
    start(
        "spark.serializer",
        "org.apache.spark.serializer." + serializer,
        "spark.kryo.registrationRequired",
        "true");
    Locale arabic = Locale.forLanguageTag("ar-EG");
    Locale.setDefault(arabic);
    Path report = folder.resolve("report");
    SparkAudit.Result passed = run("--output", report);
    SparkAudit.Result failed = row("--classpath", RowClass.compile(folder, WRONG_ONCE));
    assertThat(Locale.getDefault()).isEqualTo(arabic);
    Locale.setDefault(locale);
    assertThat(passed)
        .isEqualTo(
            new SparkAudit.Result(
                true, true, 262_144, 0, CLOCKS, report.toString(), Cli.run("show", report).out()));
    assertThat(failed.passed()).isFalse();
    assertThat(failed.text())
        .isEqualTo(Cli.run("show", failed.report()).out())
        .matches("\\p{ASCII}*");
    assertThat(DuckDb.query(Path.of(failed.report()), "select dials from {mismatches}"))
        .containsExactly("0 1 2 0 1 2");
  }

  @Test
  void twentyAuditsLeaveTheSessionAsItWas() throws Exception {
    start();
    spark.setJobGroup("theirs", "Their own work");
    spark.setLocalProperty("their.property", "1");
    List<Path> jars =
        List.of(
            RowClass.jar(folder.resolve("right"), ""),
            RowClass.jar(folder.resolve("wrong"), WRONG_ONCE));
    Object properties = spark.sc().getLocalProperties().clone();
    List<?> listeners = List.copyOf(spark.sc().listenerBus().listeners());
    PrintStream out = System.out;
    for (int audit = 0; audit < 20; audit++) {
      assertThat(row("--classpath", jars.get(audit % 2)).mismatches()).isEqualTo(audit % 2);
    }
    assertThat(spark.sc().getLocalProperties()).isEqualTo(properties);
    assertThat(List.copyOf(spark.sc().listenerBus().listeners())).isEqualTo(listeners);
    assertThat(System.out).isSameAs(out);
    for (Thread thread : Thread.getAllStackTraces().keySet()) {
      if (thread.getName().matches("clocks-audit|lease|(Judging|Certifying|Explaining).*")) {
        thread.join(60_000);
        assertThat(thread.isAlive()).as(thread.getName()).isFalse();
      }
    }
  }

  @Test
  void theThreadOfASolverEndsWithItsAudit() throws Exception {
    start();
    String keepsItsThread =
        "System.getProperties().put(\"solver.thread\", Thread.currentThread());";
    row("--classpath", RowClass.compile(folder, keepsItsThread));
    Thread thread = (Thread) System.getProperties().remove("solver.thread");
    thread.join(60_000);
    assertThat(thread.isAlive()).isFalse();
  }

  @Test
  void anInterruptedAuditKeepsItsWorkAndCanBeResumed() throws Exception {
    start();
    Gate gate = new Gate(folder);
    Path classes =
        RowClass.compile(folder, "if (%s) { %s }".formatted(RowClass.PLANTED, gate.java()));
    List<String> options =
        Cli.words("--classpath", classes, "--resume", "--slices", 9, "--time-limit", 600);
    AtomicBoolean isStillInterrupted = new AtomicBoolean();
    FutureTask<SparkAudit.Result> audit =
        new FutureTask<>(
            () -> {
              try {
                return row(options);
              } finally {
                isStillInterrupted.set(Thread.currentThread().isInterrupted());
              }
            });
    Thread caller = new Thread(audit);
    caller.start();
    while (!gate.isReached() && !audit.isDone()) {
      Thread.sleep(5);
    }
    caller.interrupt();
    assertThatThrownBy(audit::get)
        .cause()
        .isInstanceOf(IllegalStateException.class)
        .hasMessageContaining("stopped");
    assertThat(isStillInterrupted).isTrue();
    assertThat(Cli.run("show", folder.resolve("row")).err()).contains("unfinished");
    gate.open();
    assertThat(row(options)).extracting("passed", "statesChecked").containsExactly(true, 729L);
  }

  @Test
  void cancellingTheCallersJobGroupEndsTheAudit() throws Exception {
    start();
    Gate gate = new Gate(folder);
    Path classes = RowClass.compile(folder, gate.java());
    spark.setJobGroup("theirs", "Their own work");
    FutureTask<?> audit = new FutureTask<>(() -> row("--classpath", classes, "--time-limit", 600));
    new Thread(audit).start();
    while (!gate.isReached() && !audit.isDone()) {
      Thread.sleep(5);
    }
    spark.cancelJobGroup("theirs");
    assertThatThrownBy(audit::get)
        .cause()
        .isInstanceOf(IllegalStateException.class)
        .hasMessageContaining("cancelled");
    gate.open();
  }

  @Test
  void badInputThrowsAndTheSessionLives() throws Exception {
    start();
    Path file = Files.writeString(folder.resolve("file"), "");
    Map.of(
            List.of("--nonsense"), "--nonsense",
            List.of("--master", "local"), "running already",
            List.of("--conf", "a=b"), "running already",
            List.of("--solver", "com.acme.Missing"), "com.acme.Missing",
            List.of("--output", file + "/report"), "Cannot write a report")
        .forEach(
            (options, words) ->
                assertThatThrownBy(() -> run(options))
                    .isInstanceOf(IllegalArgumentException.class)
                    .hasMessageContaining(words));
    assertThat(run("--puzzle", "merlin", "--output", folder.resolve("report")).passed()).isTrue();
    spark.close();
    assertThatThrownBy(this::run)
        .isInstanceOf(IllegalStateException.class)
        .hasMessageContaining("has been stopped");
  }

  @Test
  void aClassIsFoundAmongTheContextsJarsUnlessTheyHoldTwoVersions() throws Exception {
    start();
    spark.addJar(RowClass.jar(folder.resolve("wrong"), WRONG_ONCE).toUri().toString());
    assertThat(row().mismatches()).isEqualTo(1);
    Path right =
        Files.move(RowClass.jar(folder.resolve("right"), ""), folder.resolve("second.jar"));
    spark.addJar(right.toString());
    assertThatThrownBy(this::row)
        .isInstanceOf(IllegalArgumentException.class)
        .hasMessageContaining("two versions");
    assertThat(row("--classpath", right).passed()).isTrue();
  }

  @Test
  void twoJarsThatDifferOnlyInAHelperAreTwoVersions() throws Exception {
    start();
    for (String version : List.of("1", "2")) {
      Path jar =
          RowClass.jar(
              folder.resolve(version),
              "class Helper { int version = %s; } new Helper();".formatted(version));
      spark.addJar(Files.move(jar, folder.resolve(version + ".jar")).toString());
    }
    assertThatThrownBy(this::row).hasMessageContaining("two versions");
  }

  @Test
  void aJarThatOnlyTheExecutorsHaveDoesNotStopTheSearch() throws Exception {
    start();
    spark.addJar("local:" + folder.resolve("elsewhere.jar"));
    assertThatThrownBy(this::row)
        .isInstanceOf(IllegalArgumentException.class)
        .hasMessageContaining("--solver takes");
  }

  @Test
  void theSessionSharesTheHeapEvenOnOneCore() throws Exception {
    start("spark.master", "local[1]");
    Path classes =
        RowClass.compile(
            folder, "if (%s) throw new OutOfMemoryError();".formatted(RowClass.PLANTED));
    assertThatThrownBy(() -> row("--classpath", classes))
        .isInstanceOf(IllegalStateException.class)
        .hasMessageContaining("ran out of memory");
  }

  /** Compiles mine.Row, and moves the class that it calls to a second folder. */
  private List<Path> solverAndItsLibrary() throws IOException {
    String code = "class Library { static void call() {} } Library.call();";
    Path classes = RowClass.compile(folder, code);
    Path library = folder.resolve("library");
    Files.move(
        classes.resolve("mine/Row$1Library.class"),
        Files.createDirectories(library.resolve("mine")).resolve("Row$1Library.class"));
    return List.of(classes, library);
  }

  @Test
  void aClassIsFoundByTheCallersLoaderWithWhatItNeeds() throws Exception {
    start();
    List<Path> homes = solverAndItsLibrary();
    URL[] urls = {homes.get(0).toUri().toURL(), homes.get(1).toUri().toURL()};
    try (URLClassLoader theirs = new URLClassLoader(urls, loader)) {
      Thread.currentThread().setContextClassLoader(new ClassLoader(theirs) {});
      assertThat(row().passed()).isTrue();
    }
  }

  @Test
  void aMissingLibraryIsNoFailureOfTheSolver() throws Exception {
    start();
    Path classes = solverAndItsLibrary().get(0);
    assertThatThrownBy(() -> row("--classpath", classes))
        .isInstanceOf(IllegalArgumentException.class)
        .hasMessageContaining("needs the class 'mine.Row$1Library'");
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void aClassInMemoryIsAuditedOnlyIfItsBytesCanBeRead(boolean isReadable) throws Exception {
    start();
    byte[] bytes =
        Files.readAllBytes(RowClass.compile(folder, WRONG_ONCE).resolve("mine/Row.class"));
    URL inMemory =
        new URL(
            null,
            "memory:Row.class",
            new URLStreamHandler() {
              @Override
              protected URLConnection openConnection(URL url) {
                return new URLConnection(url) {
                  @Override
                  public void connect() {}

                  @Override
                  public InputStream getInputStream() {
                    return new ByteArrayInputStream(bytes);
                  }
                };
              }
            });
    Thread.currentThread()
        .setContextClassLoader(
            new ClassLoader(loader) {
              @Override
              protected Class<?> findClass(String name) throws ClassNotFoundException {
                return name.equals("mine.Row")
                    ? defineClass(name, bytes, 0, bytes.length)
                    : super.findClass(name);
              }

              @Override
              protected URL findResource(String name) {
                return isReadable && name.equals("mine/Row.class") ? inMemory : null;
              }
            });
    if (isReadable) {
      assertThat(row().mismatches()).isEqualTo(1);
    } else {
      assertThatThrownBy(this::row)
          .isInstanceOf(IllegalArgumentException.class)
          .hasMessageContaining("cannot be read");
    }
  }

  @Test
  void theMainClassUsesARunningContextAndThrowsUnlessItsStatusIsZero() throws Exception {
    start();
    Path report = folder.resolve("report");
    Main.main(new String[] {"run", "--puzzle", "merlin", "--output", report.toString()});
    assertThat(DuckDb.query(report, "select application_id from {summary}"))
        .containsExactly(spark.sc().applicationId());
    assertThatThrownBy(() -> Main.main(new String[] {"run", "--nonsense"}))
        .isInstanceOf(IllegalArgumentException.class);
    List<String> failing =
        Cli.words("run", "--output", folder.resolve("failed"), Cli.row("echo 1; exit"));
    assertThatThrownBy(() -> Main.main(failing.toArray(String[]::new)))
        .isInstanceOf(IllegalStateException.class)
        .hasMessageContaining("status 1");
    assertThat(spark.sc().isStopped()).isFalse();
  }
}
