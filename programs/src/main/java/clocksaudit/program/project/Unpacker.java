package clocksaudit.program.project;

import clocksaudit.scratch.Scratch;
import clocksaudit.scratch.TempFolder;
import clocksaudit.text.BadInputException;
import clocksaudit.text.Text;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import java.util.zip.ZipException;

/**
 * Collects the sources in folders and zips, with the other files that they may need. It copies
 * those in zips to numbered files in a scratch folder, which closing removes.
 */
public final class Unpacker implements Closeable {
  private static final int MAX_NESTED_ZIPS = 3;
  private static final int MAX_DATA_FILE_BYTES = 8 << 20;

  public static final String NOT_A_SOURCE = "it is not a source in a known language";

  private static final int BLOCK = 1 << 16;

  private final Predicate<String> isSource;
  private final Path scratch = TempFolder.newFolder();
  private final List<Zip> namedZips = new ArrayList<>();
  private int copies;

  /** What is searched, which decides how much may be looked at and unpacked. */
  public enum Scope {
    /** One student's work, or one zip among other files. */
    SUBMISSION(10_000, 64),
    JOB(100_000, 1024),
    /** All files of a harness are kept, whatever they are. */
    HARNESS(10_000, 8);

    private final int entries;
    private final int mib;

    Scope(int entries, int mib) {
      this.entries = entries;
      this.mib = mib;
    }
  }

  /** A file that is no part of any program, or that could not be looked into. */
  public record PassedOver(String label, List<String> path, String reason) {}

  /**
   * What was found.
   *
   * @param unusable what might have held a source, but cannot be read
   * @param refusedZips zips that are damaged or past the limits
   */
  public record Found(
      List<SourceFile> files,
      List<PassedOver> skipped,
      List<PassedOver> unusable,
      List<PassedOver> refusedZips) {
    Found() {
      this(new ArrayList<>(), new ArrayList<>(), new ArrayList<>(), new ArrayList<>());
    }
  }

  /** The message says which limit was passed, or what is damaged. */
  public static final class Refused extends Exception {
    Refused(String why) {
      super(why);
    }
  }

  /** The predicate tells a source by its file name. */
  public Unpacker(Predicate<String> isSource) throws IOException {
    this.isSource = isSource;
  }

  /** What a user named. The path may lead into a zip, and a zip is opened as a folder. */
  public Entry named(String name) throws IOException {
    Path path = Path.of(name);
    Path parent = path.getParent();
    Optional<Entry> entry = Optional.empty();
    if (Files.exists(path)) {
      entry = Optional.of(Entry.of(path));
    } else if (parent != null
        && name.toLowerCase(Locale.ROOT).contains(".zip/")
        && named(parent.toString()) instanceof Entry.Folder folder) {
      entry =
          folder.entries().get().stream()
              .filter(each -> each.label().equals(path.toString()))
              .findFirst();
    }
    Entry found =
        entry.orElseThrow(
            () ->
                new BadInputException(
                    "There is no file or folder %s.".formatted(Text.quote(name))));
    if (found instanceof Entry.File file && file.isZip()) {
      try {
        namedZips.add(new Zip(new Search(Scope.JOB).onDisk(file)));
        return namedZips.get(namedZips.size() - 1).asFolder(file.name(), file.label());
      } catch (ZipException | Refused e) {
        throw new BadInputException(
            "Cannot open the zip %s: %s.".formatted(Text.quote(name), Text.reason(e)), e);
      }
    }
    return found;
  }

  public Found search(Entry top, Scope scope) throws IOException, Refused {
    Search search = new Search(scope);
    search.add(top, top instanceof Entry.Folder ? List.of() : List.of(top.name()), 0);
    return search.found;
  }

  private final class Search {
    private final Scope scope;
    private final Found found = new Found();
    private long entries;
    private long bytes;
    private long dataBytes;

    Search(Scope scope) {
      this.scope = scope;
    }

    void add(Entry entry, List<String> path, int zipsAbove) throws IOException, Refused {
      count(1, 0);
      boolean isCode = isSource.test(entry.name()) || SourceFile.isHeader(entry.name());
      // A link or a repeated name may stand for a source, a zip or a folder, unless its extension
      // rules that out.
      if (entry instanceof Entry.Unusable unusable
          && (isCode || scope == Scope.HARNESS || entry.name().matches("(?si)[^.]*|.*\\.zip"))) {
        found.unusable.add(new PassedOver(entry.label(), path, unusable.reason()));
      } else if (entry instanceof Entry.Folder folder) {
        addFolder(folder, path, zipsAbove);
      } else if (entry instanceof Entry.File file && file.isZip()) {
        addZip(file, path, zipsAbove);
      } else if (entry instanceof Entry.File file && (isCode || keepsData(file))) {
        found.files.add(new SourceFile(entry.label(), path, onDisk(file)));
      } else {
        String why =
            entry instanceof Entry.Unusable unusable
                ? unusable.reason()
                : "it is damaged, or past the limit for data files";
        found.skipped.add(new PassedOver(entry.label(), path, why));
      }
    }

    /** Data files may take a quarter of the size limit, which leaves room for the sources. */
    private boolean keepsData(Entry.File file) throws IOException {
      if (scope == Scope.HARNESS) {
        return true;
      }
      try (InputStream in = file.content().get()) {
        long room = Math.min(MAX_DATA_FILE_BYTES, ((long) scope.mib << 20) / 4 - dataBytes);
        int size = in.readNBytes((int) room + 1).length;
        dataBytes += size <= room ? size : 0;
        return size <= room;
      } catch (ZipException damaged) {
        return false;
      }
    }

    private void count(long moreEntries, long moreBytes) throws Refused {
      entries += moreEntries;
      bytes += moreBytes;
      if (entries > scope.entries) {
        throw new Refused("it has more than " + Text.count(scope.entries, "file"));
      } else if (bytes > (long) scope.mib << 20) {
        throw new Refused("its files unpack to more than " + scope.mib + " MiB");
      }
    }

    private void addFolder(Entry.Folder folder, List<String> path, int zipsAbove)
        throws IOException, Refused {
      List<Entry> inside = folder.entries().get();
      Optional<String> generated = generated(folder, inside);
      if (generated.isPresent()) {
        found.skipped.add(new PassedOver(folder.label(), path, generated.get()));
        return;
      }
      for (Entry entry : inside) {
        List<String> below = Stream.concat(path.stream(), Stream.of(entry.name())).toList();
        if (entry.isHidden()) {
          found.skipped.add(new PassedOver(entry.label(), below, "it is hidden"));
        } else {
          add(entry, below, zipsAbove);
        }
      }
    }

    /** A zip among a job's files has the limits of a submission, so that it cannot end the job. */
    private void addZip(Entry.File file, List<String> path, int zipsAbove)
        throws IOException, Refused {
      if (scope != Scope.JOB) {
        openZip(file, path, zipsAbove);
        return;
      }
      Search own = new Search(Scope.SUBMISSION);
      try {
        own.openZip(file, path, 0);
        found.files.addAll(own.found.files);
        found.skipped.addAll(own.found.skipped);
        found.unusable.addAll(own.found.unusable);
      } catch (Refused e) {
        found.refusedZips.add(new PassedOver(file.label(), path, String.valueOf(e.getMessage())));
      }
      count(own.entries, own.bytes);
    }

    private void openZip(Entry.File file, List<String> path, int zipsAbove)
        throws IOException, Refused {
      if (zipsAbove == MAX_NESTED_ZIPS) {
        throw new Refused("it has zips inside zips, more than " + MAX_NESTED_ZIPS + " deep");
      }
      try (Zip zip = new Zip(onDisk(file))) {
        addFolder(zip.asFolder(file.name(), file.label()), path, zipsAbove + 1);
      } catch (ZipException e) {
        throw damaged(file, e);
      }
    }

    /** A zip may lie about its sizes, so the bytes are counted as they come. */
    private Path onDisk(Entry.File file) throws IOException, Refused {
      if (file.onDisk() != null) {
        count(0, scope == Scope.HARNESS ? Files.size(file.onDisk()) : 0);
        return file.onDisk();
      }
      Path copy = scratch.resolve(Integer.toString(copies++));
      try (InputStream in = file.content().get();
          OutputStream out = Files.newOutputStream(copy)) {
        for (byte[] block = in.readNBytes(BLOCK); block.length > 0; block = in.readNBytes(BLOCK)) {
          out.write(block);
          count(0, block.length);
        }
      } catch (ZipException e) {
        throw damaged(file, e);
      }
      return copy;
    }
  }

  private static Refused damaged(Entry file, Exception cause) {
    return new Refused(
        "%s cannot be unpacked (%s)".formatted(Text.quote(file.name()), Text.reason(cause)));
  }

  /** Why this folder counts as generated, if it does. Every report holds a list named _FILES. */
  private static Optional<String> generated(Entry.Folder folder, List<Entry> inside) {
    Set<String> names = inside.stream().map(Entry::name).collect(Collectors.toSet());
    if (names.contains("_FILES")) {
      return Optional.of("it is a report");
    }
    boolean built =
        folder.name().matches("CMakeFiles|__pycache__|site-packages|generated-sources")
            || (names.contains("pyvenv.cfg")
                && names.stream().noneMatch(name -> name.endsWith(".py")));
    return built ? Optional.of("a build tool made it") : Optional.empty();
  }

  @Override
  public void close() throws IOException {
    for (Zip zip : namedZips) {
      zip.close();
    }
    Scratch.delete(scratch);
  }
}
