package clocksaudit.solvers;

import static java.util.Objects.requireNonNullElse;

import clocksaudit.job.spec.OptionList;
import clocksaudit.job.spec.SolverOptions;
import clocksaudit.program.build.Builder;
import clocksaudit.program.build.Source;
import clocksaudit.program.language.Language;
import clocksaudit.program.launch.Sandbox;
import clocksaudit.program.project.Project;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * How the user has asked for a program to be built and run.
 *
 * @param memoryMib null for the default
 * @param harness null if there is none
 * @param given the values of --given
 * @param entries the values of --entry
 */
public record ProgramSettings(
    Duration timeLimit,
    @Nullable Integer memoryMib,
    boolean sanitize,
    boolean cold,
    boolean noSandbox,
    @Nullable String harness,
    List<String> given,
    List<String> entries)
    implements SolverOptions {
  private static final int SOURCE_MIB = 2048;
  private static final Duration BUILD_TIME = Duration.ofSeconds(60);

  public static final ProgramSettings DEFAULT =
      new ProgramSettings(
          Duration.ofSeconds(5), null, false, false, false, null, List.of(), List.of());

  @Override
  public OptionList addTo(OptionList list) {
    String usualLimit = OptionList.seconds(DEFAULT.timeLimit);
    return list.printAndCompare(
            "--time-limit", OptionList.unless(usualLimit, OptionList.seconds(timeLimit)))
        .printAndCompare("--memory-limit", memoryMib)
        .printAndCompare("--sanitize", sanitize)
        .printAndCompare("--cold", cold)
        .printAndCompare("--no-sandbox", noSandbox)
        // The harness's files are part of each solver's hash.
        .print("--harness", harness)
        .printAndCompare("--given", given)
        .printAndCompare("--entry", entries);
  }

  private boolean sandboxed() throws IOException, InterruptedException {
    return !noSandbox && Sandbox.works();
  }

  /** A language without a sanitizer is built as usual. */
  Builder.Built build(Project project, String label, Language language)
      throws IOException, InterruptedException, Builder.NotCompiled {
    Source.Options options =
        new Source.Options(
            requireNonNullElse(memoryMib, SOURCE_MIB),
            sanitize && !language.sanitize().isEmpty(),
            sandboxed());
    return new Builder(language, options, BUILD_TIME).build(project, label);
  }

  public ProgramSolver solver(Source source) {
    return new ProgramSolver(source, timeLimit, !cold && source.hasWarmHost());
  }

  public ProgramSettings withSanitize(boolean other) {
    return new ProgramSettings(
        timeLimit, memoryMib, other, cold, noSandbox, harness, given, entries);
  }

  public ProgramSettings withEntries(List<String> others) {
    return new ProgramSettings(
        timeLimit, memoryMib, sanitize, cold, noSandbox, harness, given, others);
  }
}
