package clocksaudit.store;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import clocksaudit.text.BadInputException;
import java.io.File;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.Serializable;
import java.net.URI;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.StandardCopyOption;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.RawLocalFileSystem;
import org.apache.hadoop.fs.permission.FsPermission;
import org.jspecify.annotations.Nullable;

/**
 * A folder, or now and then a file, on any Hadoop file system, in a form that can travel to
 * executors.
 */
public final class HadoopFolder implements Serializable {
  /** The file systems on which renaming a folder is one step. */
  private static final Set<String> RENAMING = Set.of("file", "hdfs", "viewfs", "webhdfs");

  private final URI uri;
  private final Storage storage;

  /** A file system's settings. All folders on it share one, since Hadoop has over a thousand. */
  private static final class Storage implements Serializable {
    private final Map<String, String> settings;
    private transient @Nullable Configuration configuration;
    private transient @Nullable FileSystem fileSystem;

    Storage(Map<String, String> settings) {
      this.settings = settings;
    }

    synchronized Configuration configuration() {
      if (configuration == null) {
        configuration = new Configuration(false);
        settings.forEach(configuration::set);
      }
      return configuration;
    }

    synchronized FileSystem fileSystem(Path path) throws IOException {
      if (fileSystem == null) {
        fileSystem = path.getFileSystem(configuration());
      }
      return fileSystem;
    }
  }

  /**
   * Hadoop's usual local file system puts a checksum file beside every file, though Parquet has its
   * own, and sets permissions that ignore the user's umask.
   */
  public static final class PlainLocalFiles extends RawLocalFileSystem {
    @Override
    public void setPermission(Path path, FsPermission permission) {}
  }

  private HadoopFolder(URI uri, Storage storage) {
    this.uri = uri;
    this.storage = storage;
  }

  /** The folder that a user named. If that is a link, it is the folder that the link leads to. */
  public static HadoopFolder named(String name, Configuration hadoop) throws IOException {
    // Hadoop alone would take "run-12:30" for a URI.
    Path path = name.matches("[A-Za-z][\\w+.-]*:/.*") ? new Path(name) : new Path(null, null, name);
    Map<String, String> settings = new HashMap<>();
    hadoop.forEach(entry -> settings.put(entry.getKey(), entry.getValue()));
    // Only for a local folder: other file systems buffer in local files, and need the usual ones.
    if (requireNonNullElse(path.toUri().getScheme(), FileSystem.getDefaultUri(hadoop).getScheme())
        .equals("file")) {
      settings.put("fs.file.impl", PlainLocalFiles.class.getName());
      settings.put("fs.file.impl.disable.cache", "true");
    }
    HadoopFolder given = new HadoopFolder(path.toUri(), new Storage(settings));
    HadoopFolder folder = given.at(given.checkedFileSystem().makeQualified(given.path()));
    return folder.isLocal() && folder.exists()
        ? folder.at(new Path("file", null, folder.local().toRealPath().toString()))
        : folder;
  }

  private FileSystem checkedFileSystem() throws IOException {
    try {
      return fileSystem();
    } catch (RuntimeException e) {
      if (e.getCause() instanceof ClassNotFoundException) {
        throw new BadInputException(
            "This installation has no library for %s:// paths. Start the job with spark-submit, on a Spark that has one, as docs/clusters.md shows."
                .formatted(path().toUri().getScheme()),
            e);
      }
      throw e;
    }
  }

  private HadoopFolder at(Path path) {
    return new HadoopFolder(path.toUri(), storage);
  }

  public HadoopFolder child(String name) {
    return at(new Path(path(), new Path(null, null, "./" + name)));
  }

  /** The top folder is its own parent. */
  public HadoopFolder parent() {
    return path().isRoot() ? this : at(path().getParent());
  }

  public String name() {
    return path().getName();
  }

  Path path() {
    return new Path(uri);
  }

  Configuration configuration() {
    return storage.configuration();
  }

  FileSystem fileSystem() throws IOException {
    return storage.fileSystem(path());
  }

  public boolean exists() throws IOException {
    return fileSystem().exists(path());
  }

  public boolean isFolder() throws IOException {
    return exists() && fileSystem().getFileStatus(path()).isDirectory();
  }

  long size() throws IOException {
    return fileSystem().getFileStatus(path()).getLen();
  }

  boolean renamesInOneStep() {
    return RENAMING.contains(uri.getScheme());
  }

  /** The entries by name. A folder that is not there has none. */
  public SortedMap<String, FileStatus> list() throws IOException {
    SortedMap<String, FileStatus> entries = new TreeMap<>();
    try {
      Stream.of(fileSystem().listStatus(path()))
          .forEach(entry -> entries.put(entry.getPath().getName(), entry));
    } catch (FileNotFoundException ignored) {
      // There are none.
    }
    return entries;
  }

  public HadoopFolder create() throws IOException {
    if (!fileSystem().mkdirs(path())) {
      throw new IOException("cannot create a folder in " + parent());
    }
    return this;
  }

  /**
   * Makes an empty file, unless it is there. Locally and on HDFS, just one of those that try at
   * once succeeds.
   */
  boolean createFile(String name) throws IOException {
    // Hadoop's local file system looks and creates in two steps.
    return isLocal()
        ? child(name).local().toFile().createNewFile()
        : fileSystem().createNewFile(child(name).path());
  }

  public void delete() throws IOException {
    fileSystem().delete(path(), true);
  }

  public void write(String name, String text) throws IOException {
    write(name, text.getBytes(UTF_8));
  }

  void write(String name, byte[] bytes) throws IOException {
    try (OutputStream out = fileSystem().create(child(name).path(), true)) {
      out.write(bytes);
    }
  }

  /** Up to this many bytes of a file, or none if it is not there. */
  public byte[] read(String name, int most) throws IOException {
    try (InputStream in = fileSystem().open(child(name).path())) {
      return in.readNBytes(most);
    } catch (FileNotFoundException e) {
      return new byte[0];
    }
  }

  /** Fails if the target is taken. Hadoop's plain rename would move this folder into it. */
  void moveTo(HadoopFolder target) throws IOException {
    if (target.exists()) {
      throw new FileAlreadyExistsException(target + " already exists");
    }
    if (isLocal()) {
      Files.move(local(), target.local(), StandardCopyOption.ATOMIC_MOVE);
    } else if (!fileSystem().rename(path(), target.path())) {
      throw new IOException("cannot rename " + this + " to " + target);
    }
  }

  /**
   * For a file that never changes, so that a hard link is as good as a copy where there can be one.
   */
  void copyTo(HadoopFolder target) throws IOException {
    if (isLocal()) {
      try {
        Files.createLink(target.local(), local());
        return;
      } catch (IOException | UnsupportedOperationException ignored) {
        // Some file systems have no hard links.
      }
    }
    try (InputStream in = fileSystem().open(path());
        OutputStream out = fileSystem().create(target.path(), false)) {
      in.transferTo(out);
    }
  }

  void upload(java.nio.file.Path from) throws IOException {
    try (OutputStream out = fileSystem().create(path(), true)) {
      Files.copy(from, out);
    }
  }

  void download(java.nio.file.Path to) throws IOException {
    try (InputStream in = fileSystem().open(path())) {
      Files.copy(in, to, StandardCopyOption.REPLACE_EXISTING);
    }
  }

  private boolean isLocal() {
    return "file".equals(uri.getScheme());
  }

  private java.nio.file.Path local() {
    return new File(uri.getPath()).toPath();
  }

  @Override
  public String toString() {
    return isLocal() ? uri.getPath() : path().toString();
  }
}
