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

  <artifactId>clocks-audit-common</artifactId>
  <description>Puzzles, solvers, the referee and tallies. Knows nothing of Spark.</description>

  <properties>
    <!-- What -Pmutation mutates, and tests the mutants with. -->
    <targetClasses>clocksaudit.puzzle.graph.*,clocksaudit.referee.*,clocksaudit.order.*,clocksaudit.tally.*,clocksaudit.judge.*</targetClasses>
    <targetTests>${targetClasses},clocksaudit.api.CustomPuzzleTest</targetTests>
  </properties>

  <dependencies>
    <dependency>
      <groupId>org.tomlj</groupId>
      <artifactId>tomlj</artifactId>
      <version>2.2.0</version>
    </dependency>
  </dependencies>

  <build>
    <resources>
      <resource>
        <directory>../conf/problems</directory>
        <targetPath>clocksaudit/problem</targetPath>
      </resource>
      <resource>
        <directory>../conf/puzzles</directory>
        <targetPath>clocksaudit/puzzle</targetPath>
      </resource>
    </resources>
    <plugins>
      <plugin>
        <artifactId>maven-compiler-plugin</artifactId>
        <executions>
          <execution>
            <id>default-testCompile</id>
            <configuration>
              <compileSourceRoots>
                <root>${project.basedir}/src/test/java</root>
                <root>${project.basedir}/src/testFixtures/java</root>
              </compileSourceRoots>
            </configuration>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>

  <profiles>
    <profile>
      <!-- Builds examples/maven as a user would, against this module in a repository of its own. -->
      <id>example</id>
      <activation>
        <property>
          <name>!quick</name>
        </property>
      </activation>
      <build>
        <plugins>
          <plugin>
            <artifactId>maven-invoker-plugin</artifactId>
            <version>3.9.1</version>
            <configuration>
              <projectsDirectory>${project.basedir}/../examples</projectsDirectory>
              <cloneProjectsTo>${project.build.directory}/examples</cloneProjectsTo>
              <localRepositoryPath>${project.build.directory}/repository</localRepositoryPath>
              <skipInvocation>${skipTests}</skipInvocation>
              <streamLogsOnFailures>true</streamLogsOnFailures>
              <goals>
                <goal>test</goal>
              </goals>
            </configuration>
            <executions>
              <execution>
                <goals>
                  <goal>install</goal>
                  <goal>run</goal>
                </goals>
              </execution>
            </executions>
          </plugin>
        </plugins>
      </build>
    </profile>
  </profiles>
</project>
