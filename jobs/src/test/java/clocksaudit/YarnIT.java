package clocksaudit;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.PrivilegedExceptionAction;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.permission.FsPermission;
import org.apache.hadoop.hdfs.MiniDFSCluster;
import org.apache.hadoop.security.UserGroupInformation;
import org.apache.hadoop.yarn.api.records.FinalApplicationStatus;
import org.apache.hadoop.yarn.server.MiniYARNCluster;
import org.apache.hadoop.yarn.server.resourcemanager.rmapp.RMApp;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * Hadoop's mini cluster, with its checks of memory on. The nodes run as this process's user. The
 * jobs run as another, whose audits nobody else may read. Run it with -Pclusters.
 */
@Tag("clusters")
class YarnIT {
  private static final String FAULT = "case $state in *'1 2') echo 1; exit ;; esac";
  private static final String USER = "analyst";

  @TempDir static Path home;
  private static MiniDFSCluster hdfs;
  private static MiniYARNCluster yarn;
  private static SparkHome spark;

  @TempDir Path folder;

  @BeforeAll
  static void start() throws Exception {
    Configuration settings = new Configuration();
    settings.setInt(
        "yarn.nodemanager.disk-health-checker.max-disk-utilization-per-disk-percentage", 100);
    settings.set("yarn.scheduler.capacity.maximum-am-resource-percent", "1");
    settings.set("yarn.scheduler.capacity.root.queues", "default");
    settings.set("yarn.scheduler.capacity.root.default.capacity", "100");
    // Without these two, the nodes make neither check of memory.
    settings.setBoolean("yarn.nodemanager.resource.memory.enforced", false);
    settings.setBoolean("yarn.minicluster.control-resource-monitoring", true);
    settings.setInt("yarn.nodemanager.resource-monitor.interval-ms", 500);
    settings.setInt("yarn.minicluster.yarn.nodemanager.resource.memory-mb", 32 << 10);
    settings.setInt("yarn.scheduler.maximum-allocation-mb", 32 << 10);
    // HDFS lets the user who starts it do anything, so that must not be the nodes' user.
    PrivilegedExceptionAction<MiniDFSCluster> startHdfs =
        () -> new MiniDFSCluster.Builder(settings, home.resolve("hdfs").toFile()).build();
    UserGroupInformation admin = UserGroupInformation.createRemoteUser("hdfs");
    hdfs = admin.doAs(startHdfs);
    PrivilegedExceptionAction<FileSystem> connect = hdfs::getFileSystem;
    FileSystem files = admin.doAs(connect);
    // YARN keeps some of its own files in HDFS.
    for (var mode : Map.of("/", "777", "/audits", "700").entrySet()) {
      var path = new org.apache.hadoop.fs.Path(mode.getKey());
      files.mkdirs(path);
      files.setPermission(path, new FsPermission(mode.getValue()));
      files.setOwner(path, USER, USER);
    }
    yarn = new MiniYARNCluster("yarn", 1, 1, 1);
    yarn.init(settings);
    yarn.start();
    // The mini clusters set a class that only their own jar has.
    yarn.getConfig().unset("net.topology.node.switch.mapping.impl");
    Path conf = Files.createDirectory(home.resolve("conf"));
    for (String name : List.of("core-site.xml", "yarn-site.xml")) {
      try (OutputStream out = Files.newOutputStream(conf.resolve(name))) {
        yarn.getConfig().writeXml(out);
      }
    }
    spark =
        new SparkHome(
            SparkHome.fetched(System.getProperty("spark.version"), "2.13").home(),
            "2.13",
            Map.of("HADOOP_CONF_DIR", conf.toString(), "HADOOP_USER_NAME", USER));
  }

  @AfterAll
  static void stop() {
    yarn.stop();
    hdfs.shutdown();
  }

  private String output() {
    return "hdfs:///audits/" + folder.getFileName();
  }

  /** Settings are given without "spark.", and other options of spark-submit as they are. */
  private Spawned submit(String mode, List<?> options, String command, Object... args)
      throws IOException {
    List<String> all =
        Cli.words(
            "master=yarn",
            "submit.deployMode=" + mode,
            "executor.instances=1",
            "yarn.maxAppAttempts=1",
            "yarn.jars=local:" + spark.home() + "/jars/*",
            "yarn.appMasterEnv.SPARK_LOCAL_IP=127.0.0.1",
            "executorEnv.SPARK_LOCAL_IP=127.0.0.1",
            // Spark's own JVMs need this room to pass the check of virtual memory.
            "yarn.am.memoryOverhead=1g",
            "driver.memoryOverhead=2g",
            "executor.memoryOverhead=1200m",
            options);
    return spark.submit(
        folder,
        all.stream().map(each -> each.startsWith("--") ? each : "--conf=spark." + each).toList(),
        command,
        "--output=" + output(),
        "--resume",
        "--overwrite",
        Cli.words(args));
  }

  private Cli show() throws Exception {
    return spark.submit(folder, List.of(), "show", output()).finish();
  }

  private static RMApp latestApplication() {
    return Collections.max(
        yarn.getResourceManager().getRMContext().getRMApps().values(),
        Comparator.comparing(RMApp::getApplicationId));
  }

  @ParameterizedTest
  @ValueSource(strings = {"client", "cluster"})
  void aPassAndItsRetrySucceedAndAFailureIsStored(String mode) throws Exception {
    submit(mode, List.of(), "run").finish().assertStatus(0);
    String first = show().assertStatus(0).out();
    assertThat(first).contains("384fef53eb14612e");
    submit(mode, List.of(), "run").finish().assertStatus(0);
    assertThat(show().out()).isEqualTo(first);

    List<String> files = List.of("--files=" + Cli.ROW + "," + Cli.ROW_SOLVER);
    // Many slices give many files of rows, which the driver copies on several threads.
    submit(mode, files, "run", "--slices=40", "--puzzle=row.toml", "--", "sh", "row.sh", FAULT)
        .finish()
        .assertStatus(1);
    assertThat(show().assertStatus(1).out()).contains("81 of 729 boards");
  }

  @Test
  void theSecondAttemptGoesOnFromTheWorkOfAKilledDriver() throws Exception {
    Gate gate = new Gate(folder);
    Path log = folder.resolve("log");
    String code =
        """
        try (var log = new java.io.FileWriter("%s", true)) {
          log.write('.');
        } catch (java.io.IOException e) {
          throw new Error(e);
        }
        java.util.concurrent.locks.LockSupport.parkNanos(10_000_000);
        if (faces[0] == 2 && faces[1] == 2) { %s }
        if (%s) return null;
        """
            .formatted(log, gate.java(), RowClass.PLANTED);
    List<String> options =
        List.of(
            "yarn.maxAppAttempts=2",
            "--jars=" + Files.move(RowClass.jar(folder, code), folder.resolve("mine.jar")));
    try (Spawned client =
        submit(
            "cluster",
            options,
            "run",
            "--exit-zero",
            "--time-limit=600",
            "--slices=30",
            "--puzzle=" + Cli.ROW,
            "--solver=mine.Row")) {
      client.await(gate::isReached);
      // The mini cluster's containers descend from this process.
      ProcessHandle.current()
          .descendants()
          .filter(process -> process.info().command().orElse("").endsWith("java"))
          .filter(process -> commandLine(process).contains("yarn.ApplicationMaster"))
          .forEach(ProcessHandle::destroyForcibly);
      client.await(() -> latestApplication().getAppAttempts().size() == 2);
      gate.open();
      client.finish().assertStatus(0);
    }
    assertThat(latestApplication().getFinalApplicationStatus())
        .isEqualTo(FinalApplicationStatus.SUCCEEDED);
    assertThat(show().assertStatus(1).out()).contains("1 of 729 boards");
    // The first attempt had reached about the 650th state, and had saved all but two seconds' work.
    assertThat(Files.size(log)).isBetween(729L, 1150L);
  }

  /** Java cuts the arguments of a long command line short. */
  private static String commandLine(ProcessHandle process) {
    try {
      return Files.readString(Path.of("/proc/" + process.pid() + "/cmdline"));
    } catch (IOException hasEnded) {
      return "";
    }
  }

  @Test
  void aClassWhoseBuildsOutlastYarnsPatienceIsGraded() throws Exception {
    Tools.require("bwrap");
    Path students = Files.createDirectory(folder.resolve("students"));
    // The compiler needs over a second for each of these, and YARN is told to wait for fifteen.
    for (int student = 0; student < 16; student++) {
      Files.writeString(
          students.resolve(student + ".cpp"),
          "#include <bits/stdc++.h>\nint main() { std::regex slow(\"a\"); }");
    }
    List<String> options = List.of("yarn.am.waitTime=15s");
    submit(
            "cluster",
            options,
            "grade",
            "--exit-zero",
            "--memory-limit=256",
            "--sample=11",
            students)
        .finish()
        .assertStatus(0);
    assertThat(show().assertStatus(1).out()).contains("Of 16 solvers, 16 failed");
  }

  /** Runs the audit with each overhead that a refusal asks for, until it is no longer refused. */
  private Cli withTheOverheadItAsksFor(Object... args) throws Exception {
    Cli run = submit("client", List.of("executor.memoryOverhead=384m"), "run", args).finish();
    run.assertRefused(2, "beside the heap");
    while (run.status() == 2) {
      Matcher setting = Pattern.compile("executor\\.memoryOverhead=\\d+m").matcher(run.err());
      assertThat(setting.find()).as(run.err()).isTrue();
      run = submit("client", List.of(setting.group(), "task.maxFailures=1"), "run", args).finish();
    }
    return run;
  }

  @Test
  void aProgramThatLeaksFailsAndCostsNoExecutor() throws Exception {
    Tools.require("bwrap");
    String leak =
        "state == 0 && ({ int usleep(int); for (;;) { volatile char *more = malloc(8 << 20); for (int i = 0; i < 8 << 20; i += 512) more[i] = 1; usleep(5000); } 0; })";
    Path source = Judges.write(folder.resolve("leaks.c"), "USACO", leak);
    assertThat(
            withTheOverheadItAsksFor(
                    "--problem=usaco-clocks", "--sample=11", "--time-limit=60", source)
                .assertStatus(1)
                .out())
        .contains("1 out_of_memory");
  }

  @Test
  void aRightJavaProgramPassesTheCheckOfVirtualMemory() throws Exception {
    Tools.require("bwrap");
    Path source = Path.of("../benchmarks/flip/ChaseLights.java").toAbsolutePath();
    List<String> args = Cli.words("--puzzle=lights-out-5x5", "--stream", "--sample=200000", source);
    // The nodes do check, so they kill an executor that has room only for the resident memory.
    List<String> denied =
        List.of(
            "hadoop.yarn.nodemanager.vmem-check-enabled=false",
            "executor.memoryOverhead=5g",
            "task.maxFailures=1");
    assertThat(submit("client", denied, "run", args).finish().assertStatus(3).err())
        .contains("virtual memory");
    withTheOverheadItAsksFor(args).assertStatus(0);
  }
}
