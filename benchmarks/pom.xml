<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0"
         xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 http://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>clocksaudit</groupId>
    <artifactId>clocks-audit</artifactId>
    <version>0.5.0</version>
  </parent>

  <artifactId>clocks-audit-benchmarks</artifactId>
  <description>Measures whole audits against their baselines.</description>

  <dependencies>
    <dependency>
      <groupId>clocksaudit</groupId>
      <artifactId>clocks-audit-common</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>org.apache.spark</groupId>
      <artifactId>spark-sql_2.13</artifactId>
      <version>${spark.version}</version>
    </dependency>
  </dependencies>

  <build>
    <finalName>benchmarks</finalName>
  </build>

  <profiles>
    <profile>
      <!-- Lays out a Spark home for the baseline job and the benchmark's workers. -->
      <id>benchmark</id>
      <build>
        <plugins>
          <plugin>
            <artifactId>maven-dependency-plugin</artifactId>
            <executions>
              <execution>
                <phase>package</phase>
                <goals>
                  <goal>copy-dependencies</goal>
                </goals>
                <configuration>
                  <includeScope>runtime</includeScope>
                  <excludeGroupIds>clocksaudit</excludeGroupIds>
                  <outputDirectory>${project.build.directory}/spark/jars</outputDirectory>
                </configuration>
              </execution>
            </executions>
          </plugin>
        </plugins>
      </build>
    </profile>
  </profiles>
</project>
