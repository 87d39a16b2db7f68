package clocksaudit;

import static com.tngtech.archunit.core.domain.JavaCall.Predicates.target;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.equivalentTo;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideInAnyPackage;
import static com.tngtech.archunit.core.domain.properties.HasName.Predicates.name;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static org.assertj.core.api.Assertions.assertThat;

import clocksaudit.api.CustomPuzzle;
import clocksaudit.puzzle.DialPuzzle;
import clocksaudit.puzzle.SolvableBoards;
import com.tngtech.archunit.base.DescribedPredicate;
import com.tngtech.archunit.core.domain.JavaAccess;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class ArchitectureTest {
  /** The order in which data flows. A package may use only those before it. */
  private static final List<String> ORDER =
      List.of(
          "text",
          "puzzle.graph",
          "puzzle",
          "problem.format",
          "problem",
          "referee",
          "referee.bfs",
          "referee.algebra",
          "referee.method",
          "solver",
          "solver.user",
          "order",
          "tally",
          "judge",
          "analysis",
          "scratch",
          "api",
          "program.launch",
          "program",
          "program.command",
          "program.language",
          "program.project",
          "program.warm",
          "program.build",
          "program.judge",
          "program.trial",
          "progress",
          "store",
          "report",
          "report.view",
          "spark",
          "job.spec",
          "job.plan",
          "job.diagnosis",
          "job",
          "solvers.javaclass",
          "solvers",
          "grade",
          "cli",
          "api.spark");

  private static final JavaClasses CLASSES =
      new ClassFileImporter()
          .withImportOption(new ImportOption.DoNotIncludeTests())
          .importPackages("clocksaudit");

  private static String[] packages(List<String> names) {
    return names.stream().map(name -> "clocksaudit." + name).toArray(String[]::new);
  }

  @Test
  void packagesDependOneWay() {
    assertThat(CLASSES)
        .extracting(type -> type.getPackageName().substring("clocksaudit.".length()))
        .hasSameElementsAs(ORDER);
    for (int i = 1; i < ORDER.size(); i++) {
      noClasses()
          .that()
          .resideInAnyPackage(packages(ORDER.subList(0, i)))
          .should()
          // The interface that users implement is in the public package, and uses nothing.
          .dependOnClassesThat(
              resideInAnyPackage(packages(ORDER.subList(i, ORDER.size())))
                  .and(DescribedPredicate.not(equivalentTo(CustomPuzzle.class))))
          .check(CLASSES);
    }
  }

  @Test
  void theCommonModuleStartsNoProcess() {
    noClasses()
        .that()
        .resideInAnyPackage(packages(ORDER.subList(0, ORDER.indexOf("program.launch"))))
        .should()
        .dependOnClassesThat()
        .belongToAnyOf(ProcessBuilder.class, Process.class)
        .orShould()
        .callMethodWhere(target(name("exec")))
        .check(CLASSES);
  }

  @Test
  void theJobUsesNothingOfThePrograms() {
    for (String part : List.of("job..", "spark", "store", "report..", "solvers.javaclass")) {
      forbid(part, "program..");
    }
  }

  @Test
  void theJobsSourceNeverMentionsGradingOrWarmHosts() throws IOException {
    for (String part : List.of("job", "spark", "store")) {
      try (Stream<Path> files = Files.walk(Path.of("src/main/java/clocksaudit", part))) {
        for (Path file : files.filter(Files::isRegularFile).toList()) {
          assertThat(Files.readString(file))
              .as("%s", file)
              .doesNotContainPattern("(?i)student|teacher|harness|warm(?!s up|-up)|grad(e|ing)");
        }
      }
    }
  }

  @Test
  void theSolversUseNothingOfTheReferee() {
    forbid("solver..", "referee..");
  }

  @Test
  void theRefereeDoesNotShareTheSolversProofThatABoardIsUnsolvable() {
    noClasses()
        .that()
        .resideInAPackage("clocksaudit.referee..")
        .and()
        .haveSimpleNameNotEndingWith("Numbering")
        .should()
        .dependOnClassesThat()
        .areAssignableTo(SolvableBoards.class)
        .check(CLASSES);
  }

  @Test
  void theRunnerKnowsNoPuzzle() {
    for (String runner :
        List.of("program", "program.launch", "program.command", "program.warm", "program.build")) {
      forbid(runner, "puzzle", "problem..", "referee..", "solver..");
    }
  }

  private static void forbid(String user, String... used) {
    noClasses()
        .that()
        .resideInAPackage("clocksaudit." + user)
        .should()
        .dependOnClassesThat()
        .resideInAnyPackage(packages(List.of(used)))
        .check(CLASSES);
  }

  @Test
  void nothingUsesScalasCollectionsWhichDifferBetweenItsVersions() {
    // Spark hands a task its partition as an Iterator, which is the same in all of them.
    noClasses()
        .should()
        .dependOnClassesThat(
            resideInAnyPackage("scala.collection..", "scala.jdk..")
                .and(DescribedPredicate.not(equivalentTo(scala.collection.Iterator.class))))
        .check(CLASSES);
  }

  @Test
  void theSolversDoNotShareTheKeysThatTheRefereePlaysWith() {
    noClasses()
        .that()
        .resideInAPackage("clocksaudit.solver")
        .should()
        .accessTargetWhere(usesPuzzles("key|weight"))
        .check(CLASSES);
  }

  @Test
  void onlyTwoPackagesKnowSpark() {
    noClasses()
        .that()
        .resideOutsideOfPackages("clocksaudit.spark", "clocksaudit.api.spark")
        .should()
        .dependOnClassesThat()
        .resideInAPackage("org.apache.spark..")
        .check(CLASSES);
  }

  /** A call or a method reference. */
  private static DescribedPredicate<JavaAccess<?>> usesPuzzles(String methods) {
    return DescribedPredicate.describe(
        "one of " + methods,
        access ->
            access.getTargetOwner().isAssignableTo(DialPuzzle.class)
                && access.getName().matches(methods));
  }

  @Test
  void howDialsTurnIsKnownOnlyWhereMovesAreMade() {
    noClasses()
        .that()
        .resideInAnyPackage(
            packages(
                List.of(
                    "program..",
                    "tally",
                    "judge",
                    "analysis",
                    "store",
                    "report..",
                    "spark",
                    "job..",
                    "solvers..",
                    "grade")))
        .should()
        .accessTargetWhere(usesPuzzles("key|weight|moves|allAt|statesOf"))
        .check(CLASSES);
  }
}
