package clocksaudit.cli;

import clocksaudit.puzzle.Notation;
import clocksaudit.solver.BuiltIn;
import picocli.CommandLine.Option;

/** The options that run and solve share. */
final class SolverOptions {
  @Option(
      names = "--solver",
      paramLabel = "NAME",
      description = "enumeration (the default), brute-force or deepening.")
  BuiltIn builtIn = BuiltIn.ENUMERATION;

  @Option(
      names = "--notation",
      paramLabel = "faces|steps",
      description = "How states are written: 9 9 12 (the default) or 3 3 0.")
  Notation notation = Notation.FACES;
}
