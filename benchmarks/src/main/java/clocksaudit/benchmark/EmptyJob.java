package clocksaudit.benchmark;

import org.apache.spark.sql.SparkSession;

/** The baseline for a whole audit: a Spark job that only writes one Parquet row. */
public final class EmptyJob {
  private EmptyJob() {}

  public static void main(String[] args) {
    SparkSession spark = SparkSession.builder().getOrCreate();
    spark.range(1).write().mode("overwrite").parquet(args[0]);
    spark.stop();
  }
}
