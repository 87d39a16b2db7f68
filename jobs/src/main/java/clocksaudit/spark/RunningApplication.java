package clocksaudit.spark;

import clocksaudit.progress.Progress;
import clocksaudit.text.BadInputException;
import clocksaudit.text.UnfinishedException;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.channels.Channels;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.apache.spark.SparkContext;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.util.Utils;

/** Someone else's Spark application. A command neither changes its settings nor stops it. */
record RunningApplication(JavaSparkContext spark) implements Application {
  @Override
  public Settings configure(Map<String, String> given) {
    if (!given.isEmpty()) {
      throw new BadInputException(
          "Spark is running already, so --master and --conf cannot take effect. Give those settings when the context is created.");
    } else if (spark.sc().isStopped()) {
      throw new UnfinishedException("The Spark context has been stopped.");
    }
    return new Settings(spark);
  }

  @Override
  public JavaSparkContext context(Settings settings, String subject, Progress progress) {
    return spark;
  }

  @Override
  public List<Path> fetchJars(Path folder) throws IOException {
    List<Path> jars = new ArrayList<>();
    for (String url : jarUrls()) {
      Path copy = Files.createTempFile(folder, "", ".jar");
      try (InputStream in = open(url)) {
        Files.copy(in, copy, StandardCopyOption.REPLACE_EXISTING);
        jars.add(copy);
      } catch (FileNotFoundException ignored) {
        // A local: jar may be on the executors only.
      }
    }
    return jars;
  }

  /** The driver serves the jars on its own disk under spark: URLs. */
  private InputStream open(String url) throws IOException {
    if (url.startsWith("spark:")) {
      return Channels.newInputStream(spark.env().rpcEnv().openChannel(url));
    }
    org.apache.hadoop.fs.Path path = new org.apache.hadoop.fs.Path(Utils.resolveURI(url));
    return path.getFileSystem(spark.hadoopConfiguration()).open(path);
  }

  /** It uses reflection, since listJars returns another type in each version of Scala. */
  private List<String> jarUrls() {
    try {
      Object jars = SparkContext.class.getMethod("listJars").invoke(spark.sc());
      Object text = jars.getClass().getMethod("mkString", String.class).invoke(jars, "\n");
      return text.toString().lines().sorted().toList();
    } catch (ReflectiveOperationException e) {
      throw new LinkageError(e.getMessage(), e);
    }
  }

  @Override
  public void finish(int exitStatus) {}
}
