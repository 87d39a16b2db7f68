package clocksaudit.report;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.File;
import java.io.IOException;
import java.io.OutputStream;
import java.io.Serializable;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.StandardCopyOption;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.FileUtil;
import org.apache.hadoop.fs.Options;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.RawLocalFileSystem;
import org.jspecify.annotations.Nullable;

/**
 * A folder, or now and then a file, on any Hadoop file system, in a form that can travel to
 * executors.
 */
public final class Folder implements Serializable {
  private final URI uri;
  private final Map<String, String> settings;
  private transient @Nullable Configuration configuration;

  private Folder(URI uri, Map<String, String> settings, @Nullable Configuration configuration) {
    this.uri = uri;
    this.settings = settings;
    this.configuration = configuration;
  }

  /** The folder that a user named. If that is a link, it is the folder that the link leads to. */
  public static Folder named(String name, Configuration hadoop) throws IOException {
    Map<String, String> settings = new HashMap<>();
    hadoop.forEach(entry -> settings.put(entry.getKey(), entry.getValue()));
    // The usual local file system puts a checksum file beside every file. Parquet has its own.
    settings.put("fs.file.impl", RawLocalFileSystem.class.getName());
    settings.put("fs.file.impl.disable.cache", "true");
    // Hadoop alone would take "run-12:30" for a URI.
    Path path = name.matches("[A-Za-z][\\w+.-]*:/.*") ? new Path(name) : new Path(null, null, name);
    Folder given = new Folder(path.toUri(), settings, null);
    Folder folder = given.at(given.fileSystem().makeQualified(given.path()));
    return folder.isLocal() && folder.exists()
        ? folder.at(new Path("file", null, folder.local().toRealPath().toString()))
        : folder;
  }

  private Folder at(Path path) {
    return new Folder(path.toUri(), settings, configuration);
  }

  Folder child(String name) {
    return at(file(name));
  }

  /** The top folder is its own parent. */
  Folder parent() {
    return path().isRoot() ? this : at(path().getParent());
  }

  Path path() {
    return new Path(uri);
  }

  Path file(String name) {
    return new Path(path(), name);
  }

  Configuration configuration() {
    if (configuration == null) {
      configuration = new Configuration(false);
      settings.forEach(configuration::set);
    }
    return configuration;
  }

  FileSystem fileSystem() throws IOException {
    return path().getFileSystem(configuration());
  }

  boolean exists() throws IOException {
    return fileSystem().exists(path());
  }

  boolean isFolder() throws IOException {
    return exists() && fileSystem().getFileStatus(path()).isDirectory();
  }

  List<FileStatus> list() throws IOException {
    return Stream.of(fileSystem().listStatus(path())).sorted().toList();
  }

  Folder create() throws IOException {
    if (!fileSystem().mkdirs(path())) {
      throw new IOException("cannot create a folder in " + parent());
    }
    return this;
  }

  void delete() throws IOException {
    fileSystem().delete(path(), true);
  }

  void write(String name, String text) throws IOException {
    try (OutputStream out = fileSystem().create(file(name), false)) {
      out.write(text.getBytes(UTF_8));
    }
  }

  /** Fails if the target is taken. Hadoop's plain rename would move this folder into it. */
  void moveTo(Folder target) throws IOException {
    if (isLocal()) {
      Files.move(local(), target.local(), StandardCopyOption.ATOMIC_MOVE);
    } else {
      FileUtil.rename(fileSystem(), path(), target.path(), Options.Rename.NONE);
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
