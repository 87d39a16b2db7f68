<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0"
         xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 http://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>clocksaudit</groupId>
    <artifactId>clocks-audit</artifactId>
    <version>0.2.0</version>
  </parent>

  <artifactId>clocks-audit-common</artifactId>
  <description>Puzzles, solvers, the referee and tallies. Knows nothing of Spark.</description>

  <dependencies>
    <dependency>
      <groupId>org.tomlj</groupId>
      <artifactId>tomlj</artifactId>
      <version>2.2.0</version>
    </dependency>
    <dependency>
      <groupId>org.ow2.asm</groupId>
      <artifactId>asm</artifactId>
      <version>9.10.1</version>
    </dependency>
  </dependencies>

  <build>
    <resources>
      <resource>
        <directory>src/main/resources</directory>
      </resource>
      <resource>
        <directory>../conf</directory>
        <includes>
          <include>languages.toml</include>
        </includes>
        <targetPath>clocksaudit/program/build</targetPath>
      </resource>
      <resource>
        <directory>../conf/problems</directory>
        <targetPath>clocksaudit/problem</targetPath>
      </resource>
      <resource>
        <directory>../conf/puzzles</directory>
        <targetPath>clocksaudit/puzzle</targetPath>
      </resource>
    </resources>
  </build>

  <profiles>
    <profile>
      <id>mutation</id>
      <build>
        <plugins>
          <plugin>
            <groupId>org.pitest</groupId>
            <artifactId>pitest-maven</artifactId>
            <version>1.30.2</version>
            <dependencies>
              <dependency>
                <groupId>org.pitest</groupId>
                <artifactId>pitest-junit5-plugin</artifactId>
                <version>1.2.3</version>
              </dependency>
            </dependencies>
            <configuration>
              <targetClasses>
                <param>clocksaudit.referee.*</param>
                <param>clocksaudit.order.*</param>
                <param>clocksaudit.tally.*</param>
                <param>clocksaudit.judge.*</param>
              </targetClasses>
              <targetTests>
                <param>clocksaudit.referee.*</param>
                <param>clocksaudit.order.*</param>
                <param>clocksaudit.tally.*</param>
                <param>clocksaudit.judge.*</param>
              </targetTests>
              <!-- These drive real processes, whose tests are too slow to run for each mutant. -->
              <excludedClasses>
                <param>clocksaudit.judge.InstalledProgram</param>
                <param>clocksaudit.judge.ProgramBatchRunner</param>
                <param>clocksaudit.judge.AnswerReader</param>
                <param>*Test</param>
                <param>*Test$*</param>
              </excludedClasses>
              <excludedGroups>large</excludedGroups>
              <timeoutConstant>1500</timeoutConstant>
              <outputFormats>HTML,CSV</outputFormats>
              <threads>2</threads>
            </configuration>
            <executions>
              <execution>
                <phase>test</phase>
                <goals>
                  <goal>mutationCoverage</goal>
                </goals>
              </execution>
            </executions>
          </plugin>
        </plugins>
      </build>
    </profile>
  </profiles>
</project>
