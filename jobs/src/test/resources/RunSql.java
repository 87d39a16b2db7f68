import java.util.stream.Collectors;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;

/** Runs each argument as a statement of Spark SQL, and prints its rows on one line. */
public class RunSql {
  public static void main(String[] statements) {
    SparkSession spark =
        SparkSession.builder()
            .master("local[1]")
            .config("spark.ui.enabled", false)
            .config("spark.sql.shuffle.partitions", 1)
            .getOrCreate();
    for (String statement : statements) {
      System.out.println(
          spark.sql(statement).collectAsList().stream()
              .map(Row::toString)
              .collect(Collectors.joining(" ")));
    }
    spark.stop();
  }
}
