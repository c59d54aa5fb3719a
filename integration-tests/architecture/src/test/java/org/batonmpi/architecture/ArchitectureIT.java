package org.batonmpi.architecture;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.classes;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.tngtech.archunit.base.DescribedPredicate;
import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

/** The rules of docs/architecture.md, checked on the classes of every bundle and of the command line. */
class ArchitectureIT {
    private static final String CORE = "org.batonmpi.core";

    /** From the bottom up. A package may use only those before it. */
    private static final List<String> CORE_LAYERS = List.of(
            "util",
            "wire",
            "memory",
            "progress",
            "peer",
            "match",
            "path",
            "stream",
            "lmt",
            "message",
            "offload",
            "route",
            "vc",
            "device",
            "control");

    private static JavaClasses code;

    @BeforeAll
    static void readTheBuild() throws IOException {
        Path checkout = Path.of(System.getProperty("test.checkout"));
        try (Stream<Path> bundles = Files.list(checkout.resolve("bundles"))) {
            List<Path> outputs = Stream.concat(bundles, Stream.of(checkout.resolve("distribution")))
                    .filter(module -> Files.exists(module.resolve("pom.xml")))
                    .map(module -> module.resolve("target/classes"))
                    .toList();
            outputs.forEach(output -> assertTrue(Files.isDirectory(output), output + " has not been built"));
            code = new ClassFileImporter().importPaths(outputs);
        }
    }

    /** The public packages {@code mpi} and {@code org.batonmpi} are left out: they and their implementation use each other. */
    @Test
    void noPackagesFormACycle() {

        slices().matching("org.batonmpi.(**)").should().beFreeOfCycles().check(code);
    }

    @Test
    void eachPackageOfTheCoreUsesOnlyThoseBelowIt() {
        Set<String> present = code.stream()
                .map(JavaClass::getPackageName)
                .filter(name -> name.startsWith(CORE + "."))
                .map(name -> name.substring(CORE.length() + 1))
                .collect(Collectors.toSet());
        assertEquals(Set.copyOf(CORE_LAYERS), present);

        for (int layer = 0; layer < CORE_LAYERS.size(); layer++) {
            Stream<String> above = CORE_LAYERS.stream().skip(layer + 1L).map(name -> CORE + "." + name);
            noClasses()
                    .that()
                    .resideInAPackage(CORE + "." + CORE_LAYERS.get(layer))
                    .should()
                    .dependOnClassesThat()
                    .resideInAnyPackage(Stream.concat(above, Stream.of(CORE)).toArray(String[]::new))
                    .check(code);
        }
    }

    @Test
    void onlyTheEngineKnowsOfLending() {
        noClasses()
                .that()
                .resideOutsideOfPackage(CORE + ".offload")
                .and()
                .doNotHaveFullyQualifiedName(CORE + ".device.Engine")
                .should()
                .dependOnClassesThat()
                .resideInAPackage(CORE + ".offload")
                .check(code);
    }

    @Test
    void theCoreTheApiAndTheNetmodsMeetOnlyInTheSpi() {
        List<String> sides = List.of(CORE + "..", "org.batonmpi.mpi..", "org.batonmpi.netmod..", "org.batonmpi.spi..");
        for (String side : sides) {
            String[] others = sides.stream()
                    .filter(other -> !other.equals(side) && !other.equals(sides.getLast()))
                    .toArray(String[]::new);
            noClasses()
                    .that()
                    .resideInAPackage(side)
                    .should()
                    .dependOnClassesThat()
                    .resideInAnyPackage(others)
                    .check(code);
        }
    }

    @Test
    void theProviderApiHoldsOnlyContracts() {
        classes()
                .that(DescribedPredicate.describe("are in provider-api", type -> isIn(type, "provider-api")))
                .should()
                .onlyDependOnClassesThat(DescribedPredicate.describe(
                        "are no collections, sockets or native calls",
                        type -> !type.getPackageName().startsWith("org.batonmpi.link")
                                && !type.getPackageName().startsWith("org.batonmpi.posix")
                                && !type.getName().matches("java\\.util\\.(concurrent\\..*|Array.*|\\w*Hash\\w*)")))
                .check(code);
    }

    @Test
    void oneNameMeansOneThing() {
        Map<String, List<String>> repeated = code.stream()
                .filter(type -> type.isTopLevelClass() && !type.getSimpleName().equals("package-info"))
                .collect(Collectors.groupingBy(
                        JavaClass::getSimpleName,
                        TreeMap::new,
                        Collectors.mapping(JavaClass::getName, Collectors.toList())));
        repeated.values().removeIf(names -> names.size() == 1);

        assertEquals(Map.of(), repeated);
    }

    private static boolean isIn(JavaClass type, String bundle) {
        return type.getSource().orElseThrow().getUri().getPath().contains("/bundles/" + bundle + "/");
    }
}
