package clocksaudit.program.launch;

import java.io.IOException;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/** One copy of a program, laid out for one core: how to start its host, and where its files are. */
public interface Workspace {
  /** The name of the file in the scratch folder that is every run's stdin. */
  String STDIN = "stdin";

  /** Lays a program out in an empty scratch folder. */
  interface Installer {
    Workspace install(Path scratch) throws IOException, InterruptedException;
  }

  /** A host for the program, not yet started. */
  ProcessBuilder host();

  /** The folder in which the program runs, as this process can reach it. */
  Path folder(HostConnection host) throws IOException;

  /** Readies the folder for a run. False if that takes a new host. */
  boolean clear(Path folder) throws IOException;

  /** Whether the program's folder is in our own temporary folder, and not in a sandbox. */
  boolean writesToOurDisk();

  /** The most resident memory that a run may use. */
  long memoryKib();

  /** The most processes and threads that a run may have at once. */
  default int maxTasks() {
    return Integer.MAX_VALUE;
  }

  /** Whether its host can make a series of runs without coming back to us in between. */
  default boolean makesSeries() {
    return false;
  }

  /** After this many runs, a host is replaced. */
  default long runsPerHost() {
    return Long.MAX_VALUE;
  }

  /** The hash of the program's files as they are here. It throws if they have changed. */
  default @Nullable String version() throws IOException {
    return null;
  }

  /** The same run, with a more exact cause of its ending if what it printed shows one. */
  default RunResult explain(RunResult run) {
    return run;
  }

  /** Puts into the cleared folder what every run starts with. */
  default void fill(Path folder) throws IOException {}
}
