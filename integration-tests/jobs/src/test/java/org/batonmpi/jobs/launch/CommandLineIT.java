package org.batonmpi.jobs.launch;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.spi.ToolProvider;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.batonmpi.harness.Command;
import org.batonmpi.harness.Distribution;
import org.batonmpi.harness.Outcome;
import org.batonmpi.harness.Running;
import org.batonmpi.harness.Tools;
import org.batonmpi.spi.Setting;
import org.batonmpi.spi.SettingCatalog;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CommandLineIT {
    private static final String HELLO = """
            package app;
            import mpi.MPI;
            public class Hello {
                public static void main(String[] args) {
                    args = MPI.Init(args);
                    System.out.println(MPI.COMM_WORLD.getRank() + " of " + MPI.COMM_WORLD.getSize() + " " + Words.of(args));
                    MPI.Finalize();
                }
            }
            """;

    @TempDir
    Path directory;

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            run -n 4 NoSuchClass                  | cannot find class NoSuchClass
            run -n 4 java.lang.String             | has no main method
            run -n 4 Missing.java                 | there is no file Missing.java
            run -n 4 -jar missing.jar             | there is no file missing.jar
            run -n 4 --exec no-such-program       | no-such-program
            run -n 0 Main                         | from 1 to 4096, not 0
            run -n four Main                      | 'four' is not an int
            run -n 4                              | name one program
            run -n 4 --netmd tcp Main             | the nearest is --netmod
            run -n 4 --netmod ib Main             | the choices are auto, llc, mxm, portals4, shm, tcp
            run -n 4 --offload of Main            | the nearest is o
            run -n 4 -J-Dbaton.netmode=tcp Main   | the nearest is baton.netmod
            run -n 4 -J-Xnonsense Main            | Unrecognized option: -Xnonsense
            rnu                                   | the nearest is run
            """)
    void explainsAMistakeOnce(String arguments, String message) {
        Outcome outcome = Command.baton(List.of(arguments.split(" ")))
                .directory(directory)
                .run()
                .assertStatus(2)
                .assertErr(message);
        assertEquals(
                1,
                outcome.err().lines().filter(line -> line.startsWith("baton: ")).count(),
                outcome::toString);
        assertEquals(
                1, outcome.err().lines().filter(line -> line.contains(message)).count(), outcome::toString);
    }

    @Test
    void runsASourceFileAJarAScriptAndPlainJava() throws IOException {
        Path sources = Files.createDirectories(directory.resolve("my sources/app"));
        Path hello = Files.writeString(sources.resolve("Hello.java"), HELLO);
        Path words = Files.writeString(
                sources.resolve("Words.java"),
                "package app; class Words { static Object of(String[] a) { return java.util.List.of(a); } }");
        assertGreets(
                Command.baton("run", "-np", 2, "--netmod", " TCP ", hello, "-n", "a b", "$HOME", "@x", "--", ""),
                "[-n, a b, $HOME, @x, --, ]");

        Path classes = directory.resolve("classes");
        Path jar = directory.resolve("hello.jar");
        tool("javac", "-cp", Distribution.classPath(), "-d", classes, hello, words);
        tool("jar", "-c", "-f", jar, "-e", "app.Hello", "-C", classes, ".");
        assertGreets(Command.baton("run", "-n", 2, "--mpj-arguments", "on", "-J-Xmx256m", "-jar", jar, "x"), "[x]");
        assertGreets(
                Command.baton(
                        "run",
                        "-n",
                        2,
                        "--exec",
                        "sh",
                        "-c",
                        "\"$0\" java -jar \"$1\" \"it's\"",
                        Distribution.baton(),
                        jar),
                "[it's]");
        Outcome alone = Command.of(Distribution.java(), "-cp", Distribution.classPath() + ":" + jar, "app.Hello")
                .run();
        assertEquals(List.of("0 of 1 []"), alone.assertSuccess().lines());
    }

    @Test
    void reportsACompileErrorOnce() throws IOException {
        Path broken = Files.writeString(directory.resolve("Broken.java"), "void main() { int x = \"\"; }");
        Outcome outcome = Command.baton("run", "-n", 3, broken).run().assertStatus(2);
        assertEquals(
                1,
                outcome.err()
                        .lines()
                        .filter(line -> line.contains("incompatible types"))
                        .count(),
                outcome::toString);
    }

    @Test
    void forwardsWholeLinesAndGivesInputToRankZero() {
        String script =
                "i=0; while [ $i -lt 500 ]; do printf 'a%s' $PMI_RANK; printf b; echo c$PMI_RANK; i=$((i+1)); done;"
                        + " read word; echo \"$PMI_RANK read $word\" >&2";
        try (Running job =
                Command.baton("run", "-n", 4, "--exec", "sh", "-c", script).start()) {
            job.send("hello");
            Outcome outcome = job.await().assertSuccess();
            assertEquals(
                    Map.of("a0bc0", 500L, "a1bc1", 500L, "a2bc2", 500L, "a3bc3", 500L),
                    outcome.lines().stream().collect(Collectors.groupingBy(line -> line, Collectors.counting())));
            assertEquals(
                    List.of("0 read hello", "1 read ", "2 read ", "3 read "),
                    outcome.err().lines().sorted().toList());
        }
    }

    @Test
    void endsTheJobWhenItsOutputIsClosed() {
        Outcome outcome = Command.of(
                        "sh", "-c", "(\"$0\" run -n 2 --exec yes; echo status $? >&2) | head -1", Distribution.baton())
                .run();
        assertEquals(List.of("y"), outcome.assertErr("status 141").lines());
    }

    @Test
    void choosesACollectorUnlessTheUserDid() {
        Command.baton("java", "-Xlog:gc:stderr", "-version")
                .run()
                .assertSuccess()
                .assertErr("Using Parallel");
        Command.baton("java", "-XX:+UseG1GC", "-Xlog:gc:stderr", "-version")
                .run()
                .assertSuccess()
                .assertErr("Using G1");
    }

    @Test
    void startsWithASmallYoungHeapUnlessTheUserSizedTheHeap() {
        Outcome plain = Command.baton("java", "-XX:+PrintCommandLineFlags", "-version")
                .run()
                .assertSuccess();
        assertTrue(plain.out().contains("-XX:NewSize=" + (32 << 20)), plain::toString);
        Outcome sized = Command.baton("java", "-Xmx32m", "-XX:+PrintCommandLineFlags", "-version")
                .run()
                .assertSuccess();
        assertTrue(sized.out().contains("UseParallelGC") && !sized.out().contains("NewSize"), sized::toString);
    }

    @Test
    void leavesTenuringToAUserWhoLimitsIt() {
        Command.baton("java", "-XX:MaxTenuringThreshold=0", "-version").run().assertSuccess();
    }

    @Test
    void describesEveryNetmod() {
        Outcome outcome = Command.baton("info").run().assertSuccess();
        assertTrue(outcome.lines().containsAll(List.of("llc", "mxm", "portals4", "shm", "tcp")), outcome::toString);
        assertEquals(
                5,
                outcome.lines().stream()
                        .filter(line -> line.startsWith("  provider "))
                        .count(),
                outcome::toString);
    }

    @Test
    void completesCommandsAndSettings() {
        String script =
                "eval \"$(\"$0\" completion)\"; try() { COMP_WORDS=(\"$@\"); COMP_CWORD=$(($# - 1)); COMP_LINE=\"$*\";"
                        + " _complete_baton 2>/dev/null; echo \"${COMPREPLY[*]}\"; }; try baton cla; try baton run --netm; try baton run --netmod po";
        assertEquals(
                List.of("classpath", "--netmod", "portals4"),
                Command.of(Tools.program("bash"), "-c", script, Distribution.baton())
                        .run()
                        .assertSuccess()
                        .lines());
    }

    @Test
    void demoVisitsEveryNetmodAndVerifiesItsAnswer() {
        Outcome outcome = Command.baton("demo", "--steps", 200).run().assertSuccess();
        List<String> routes = outcome.lines().stream()
                .filter(line -> line.contains(" ms "))
                .map(line -> line.strip().split(" +")[1])
                .toList();
        assertEquals(List.of("llc", "mxm", "portals4", "shm", "tcp"), routes, outcome::toString);
        assertTrue(outcome.out().contains("Verified: after 1,200 steps"), outcome::toString);
        assertEquals("", outcome.err());
    }

    @Test
    void documentsEverySettingAsItIs() throws IOException {
        List<String> rows = Files.readAllLines(Distribution.checkout().resolve("docs/running.md")).stream()
                .filter(line -> line.startsWith("| `--") && line.contains("`BATON_"))
                .toList();
        assertEquals(
                SettingCatalog.of(getClass().getClassLoader()).settings().stream()
                        .map(CommandLineIT::row)
                        .collect(Collectors.joining("\n")),
                String.join("\n", rows));
    }

    private static String row(Setting setting) {
        String values = switch (setting.kind()) {
            case CHOICE -> String.join(", ", setting.choices());
            case SWITCH -> "on, off";
            default -> setting.kind().name().toLowerCase(Locale.ROOT);
        };
        return "| `%s` | `%s` | %s | `%s` | %s |"
                .formatted(setting.flag(), setting.variable(), values, setting.defaultValue(), setting.description());
    }

    private static void assertGreets(Command command, String arguments) {
        Outcome outcome = command.run().assertSuccess();
        assertEquals(
                List.of("0 of 2 " + arguments, "1 of 2 " + arguments),
                outcome.lines().stream().sorted().toList());
        assertEquals("", outcome.err());
    }

    private static void tool(String name, Object... arguments) {
        String[] words = Stream.of(arguments).map(String::valueOf).toArray(String[]::new);
        assertEquals(0, ToolProvider.findFirst(name).orElseThrow().run(System.out, System.err, words));
    }
}
