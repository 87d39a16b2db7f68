package clocksaudit.runner;

import java.io.IOException;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/** One copy of a program, laid out for one core: how to start its host, and where its files are. */
interface Workspace {
  /** The name of the file in the scratch folder that is every run's stdin. */
  String STDIN = "stdin";

  /** A host for the program, not yet started. */
  ProcessBuilder host();

  /** The folder in which the program runs, as this process can reach it. */
  Path folder(Host host) throws IOException;

  /** Readies the folder for a run. False if that takes a new host. */
  boolean clear(Path folder) throws IOException;

  /** The most resident memory that a run may use. */
  long memoryKib();

  /** Throws if the program is no longer the one under audit. */
  void checkUnchanged();

  /** The hash of the program's files as they are here. */
  @Nullable String version();

  /** The same run, with whatever this sort of program's words or habits tell of its ending. */
  Run explain(Run run);
}
