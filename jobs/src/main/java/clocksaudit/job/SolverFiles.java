package clocksaudit.job;

import clocksaudit.program.Program;
import clocksaudit.program.build.Source;
import clocksaudit.program.command.Command;
import clocksaudit.program.solverclass.SolverClass;
import clocksaudit.spark.Cluster;
import clocksaudit.store.Journal;
import java.io.File;
import java.io.IOException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.UUID;

/** Gets the files of solvers from the driver to executors on other machines. */
final class SolverFiles {
  /** On an executor: its copy of each build that it has needed so far. */
  private static final Map<UUID, Path> FETCHED = new HashMap<>();

  private SolverFiles() {}

  /**
   * Every executor fetches every file that Spark is given. That suits the jars of one Java solver,
   * but not the builds of a thousand students, which go to the journals' storage instead.
   */
  static void send(JobContext context, Cluster cluster) throws IOException {
    if (cluster.settings().isLocal()) {
      return;
    }
    cluster.progress().begin("Sending the programs", context.solvers().size());
    for (int i = 0; i < context.solvers().size(); i++) {
      SolverSpec solver = context.solvers().get(i);
      if (solver instanceof SolverSpec.JavaClass javaClass) {
        javaClass.type().classPath().jars().forEach(cluster::ship);
      } else if (solver instanceof SolverSpec.External external
          && external.program() instanceof Source source) {
        context.journals().get(i).putBuild(Path.of(source.archive()));
      }
      cluster.interruption().check();
      cluster.progress().advance(1);
    }
  }

  /** The class, with its jars where this machine has them. */
  static SolverClass withLocalJars(SolverSpec.JavaClass spec) {
    return spec.wasMadeInThisJvm()
        ? spec.type()
        : spec.type().withJars(jar -> Cluster.shippedFile(new File(jar).getName()));
  }

  /** A solver that is a program, with its files where this machine has them. */
  static SolverSpec.External program(JobContext context, int solver) throws IOException {
    SolverSpec.External external = (SolverSpec.External) context.solvers().get(solver);
    Program program = external.program();
    if (program instanceof Command command) {
      program = command.withShipped(context.shipped().stream().map(Cluster::shippedFile).toList());
    } else if (program instanceof Source source && !source.wasMadeInThisJvm()) {
      program = source.withArchive(fetch(source, context.journals().get(solver)).toString());
    }
    return new SolverSpec.External(program, external.timeLimit(), external.warm());
  }

  private static synchronized Path fetch(Source source, Journal journal) throws IOException {
    Path copy = FETCHED.get(source.id());
    if (copy == null) {
      copy = journal.fetchBuild(new File(source.archive()).getName());
      FETCHED.put(source.id(), copy);
    }
    return copy;
  }
}
