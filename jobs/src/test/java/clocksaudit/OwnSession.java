package clocksaudit;

import clocksaudit.api.spark.SparkAudit;
import java.util.List;
import org.apache.spark.SparkConf;
import org.apache.spark.api.java.JavaSparkContext;

/** A user's Spark application, which audits the Clocks and then runs the audit of its arguments. */
public final class OwnSession {
  private OwnSession() {}

  public static void main(String[] args) {
    try (JavaSparkContext spark = new JavaSparkContext(new SparkConf())) {
      System.out.println(SparkAudit.run(spark.sc(), List.of("--output", "clocks")).digest());
      System.out.println(SparkAudit.run(spark.sc(), List.of(args)).mismatches() + " mismatches");
      System.out.println(spark.sc().range(0, 7, 1, 2).count() + " rows");
    }
  }
}
