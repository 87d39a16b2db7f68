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

  <artifactId>clocks-audit-programs</artifactId>
  <description>Finds, builds, runs and judges other people's programs. Knows nothing of Spark.</description>

  <properties>
    <!-- What -Pmutation mutates, and tests the mutants with. -->
    <targetClasses>clocksaudit.program.judge.*</targetClasses>
    <targetTests>${targetClasses}</targetTests>
  </properties>

  <dependencies>
    <dependency>
      <groupId>clocksaudit</groupId>
      <artifactId>clocks-audit-common</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>org.ow2.asm</groupId>
      <artifactId>asm</artifactId>
      <version>${asm.version}</version>
    </dependency>
    <dependency>
      <groupId>org.apache.commons</groupId>
      <artifactId>commons-compress</artifactId>
      <!-- The version that Spark ships, since the launcher's Spark gets this one too. -->
      <version>1.28.0</version>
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
        <targetPath>clocksaudit/program/language</targetPath>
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
                <root>${project.basedir}/../common/src/testFixtures/java</root>
              </compileSourceRoots>
            </configuration>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>
</project>
