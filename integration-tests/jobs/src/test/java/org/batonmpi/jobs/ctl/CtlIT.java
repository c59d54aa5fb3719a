package org.batonmpi.jobs.ctl;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.batonmpi.harness.Command;
import org.batonmpi.harness.Ctl;
import org.batonmpi.harness.Distribution;
import org.batonmpi.harness.Outcome;
import org.batonmpi.harness.Running;
import org.batonmpi.harness.TestJob;
import org.batonmpi.harness.Tools;
import org.batonmpi.spi.Setting;
import org.batonmpi.spi.SettingCatalog;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Drives {@code baton ctl} against one job of three ranks, whose numbered traffic must outlast every test. */
class CtlIT {
    private static final Pattern ROUTE = Pattern.compile("\"netmod\":\"(\\w+)\"");
    private static final Pattern TCP_VERSION = Pattern.compile("\"tcp\":\"([\\d.]+)\"");

    @TempDir
    static Path directory;

    private static Running job;

    @BeforeAll
    static void start() {
        Ctl ctl = new Ctl(directory);
        job = ctl.start(TestJob.of(NumberedRing.class, 3).timeout(Duration.ofMinutes(5)));
        job.awaitLine("running");
        ctl.awaitJob();
    }

    @AfterAll
    static void nothingWasLostAndNothingIsLeft() throws IOException {
        try (Running ending = job) {
            ending.send("stop");
            assertTrue(ending.await().assertSuccess().out().contains("checked"));
        }
        assertEquals(1, ctl("jobs").assertSuccess().lines().size());
        try (Stream<Path> files = Files.list(directory)) {
            assertEquals(
                    List.of(),
                    files.filter(file -> !file.toString().endsWith(".jar")).toList());
        }
    }

    @Test
    void upgradesTheNetmodInUseOrLeavesItAsItWas() throws IOException {
        ctl("use", " TCP").assertSuccess();
        List<String> before = found(TCP_VERSION, status());
        Path broken = Builds.tcp(
                directory.resolve("broken.jar"),
                Map.of(
                        "Bundle-Version",
                        "9.0.0",
                        "Bundle-Activator",
                        FailsOnRankOne.class.getName(),
                        "DynamicImport-Package",
                        "org.osgi.framework"));
        ctl("install", broken).assertStatus(1).assertErr("rank 1", "this build is broken here", "the job is as it was");
        assertAllOnTcp(before);

        Path newer = Builds.tcp(directory.resolve("newer.jar"), Map.of("Bundle-Version", "3.0.0"));
        for (int sameVersionToo = 0; sameVersionToo < 2; sameVersionToo++) {
            assertEquals(
                    List.of("installed org.batonmpi.netmod.tcp 3.0.0 on 3 ranks"),
                    ctl("install", newer).assertSuccess().lines());
        }
        assertAllOnTcp(List.of("3.0.0", "3.0.0", "3.0.0"));
        assertEquals(
                1,
                ctl("shell", "lb -s | grep netmod.tcp").lines().stream()
                        .filter(line -> line.contains("tcp"))
                        .count());
    }

    @Test
    void refusesWhatIsNoWorkingNetmod() throws IOException {
        List<String> before = found(TCP_VERSION, status());
        Path lacking = Builds.tcp(directory.resolve("lacking.jar"), Map.of("Require-Bundle", "no.such.bundle"));
        ctl("install", lacking).assertStatus(1).assertErr("no.such.bundle", "the job is as it was");
        ctl("install", Files.writeString(directory.resolve("text.jar"), "text"))
                .assertStatus(1)
                .assertErr("the job is as it was");
        ctl("install", Distribution.home().resolve("lib/baton-core.jar"))
                .assertStatus(1)
                .assertErr("is not a netmod");
        ctl("use", "pigeon").assertStatus(1).assertErr("pigeon", "tcp");
        ctl("dump", "--rank", 3).assertStatus(1).assertErr("no rank 3");
        assertEquals(before, found(TCP_VERSION, status()));
    }

    @Test
    void felixCommandsStopAndStartANetmodOfOneRank() {
        ctl("use", "shm").assertSuccess();
        String id = ctl("shell", "--rank", 1, "lb -s | grep netmod.shm")
                .out()
                .split("\\|")[0]
                .strip();
        try (Running shell = new Ctl(directory).command("shell", "--rank", 1).start()) {
            shell.send("stop " + id);
            shell.send("baton:status --rank 1 --json");
            assertFalse(shell.awaitLine("\"netmods\"").contains("\"shm\":"));
            shell.send("nonsense");
            shell.send("start " + id + "; update " + id + "; baton:use shm");
            shell.awaitLine("3 ranks use shm");
            shell.send("exit");
            shell.await().assertStatus(1).assertErr("nonsense");
        }
        assertEquals(Set.of("shm"), Set.copyOf(found(ROUTE, status())));
    }

    @Test
    void metatypeDescribesEverySetting() throws IOException {
        String lib = Distribution.home().resolve("lib").toUri().toString();
        ctl("shell", "start '" + lib + "org.osgi.service.log.jar' '" + lib + "org.apache.felix.metatype.jar'")
                .assertSuccess();
        String service =
                "($.context getService ($.context getServiceReference org.osgi.service.metatype.MetaTypeService))";
        String shell = ctl("shell", "lb -s | grep batonmpi.shell")
                .out()
                .split("\\|")[0]
                .strip();
        String attributes = "((" + service + " metaTypeInformation ($.context getBundle " + shell
                + ")) objectClassDefinition org.batonmpi null) attributeDefinitions -1";
        String out = ctl("shell", "each (" + attributes + ") { echo ($it ID) ($it description) }")
                .assertSuccess()
                .out();
        for (Setting setting : SettingCatalog.of(getClass().getClassLoader()).settings()) {
            assertTrue(out.contains(setting.key() + " " + setting.description()), out);
        }
    }

    @Test
    void theManualsCommandsWork() throws IOException {
        Builds.tcp(directory.resolve("baton-netmod-tcp-0.2.0.jar"), Map.of("Bundle-Version", "0.2.0"));
        String manual = Files.readString(Distribution.checkout().resolve("docs/operating.md"));
        String script = String.join("", found(Pattern.compile("(?s)```sh\n(.*?)```"), manual));
        String out = Command.of("sh", "-ec", script)
                .env("PATH", Distribution.baton().getParent() + ":" + System.getenv("PATH"))
                .env("TMPDIR", directory.toString())
                .directory(directory)
                .run()
                .assertSuccess()
                .out();
        for (String part : List.of(
                "NumberedRing",
                "PROVIDER",
                "retransmissions",
                "0 -> 1",
                "#",
                "3 ranks use tcp",
                "tcp 0.2.0",
                "no deadlock")) {
            assertTrue(out.contains(part), part + " is missing from\n" + out);
        }
    }

    @Test
    void anotherUserCannotControlTheJob() throws IOException {
        Tools.require(System.getProperty("user.name").equals("root"), "the right to become another user");
        Files.setPosixFilePermissions(directory, PosixFilePermissions.fromString("rwxr-xr-x"));
        List<Object> nobody = List.of(Tools.program("setpriv"), "--reuid=65534", "--regid=65534", "--clear-groups");
        String[] listed = ctl("jobs").lines().get(1).split(" +");
        Command.of(nobody, Distribution.baton(), "ctl", "--job", listed[0], "use", "tcp")
                .env("TMPDIR", directory.toString())
                .directory(directory)
                .run()
                .assertStatus(2)
                .assertErr("you have no job");
        String descriptor = Command.of("find", "/proc/" + listed[2] + "/fd", "-lname", "*/baton-ctl-*")
                .run()
                .out()
                .strip();
        assertEquals("rw-------", PosixFilePermissions.toString(Files.getPosixFilePermissions(Path.of(descriptor))));
        Command.of(nobody, "cat", descriptor)
                .env("LC_ALL", "C")
                .run()
                .assertStatus(1)
                .assertErr("Permission denied");
    }

    @Test
    void dumpShowsATwoRankDeadlockAndWhereItIs(@TempDir Path own) {
        Ctl ctl = new Ctl(own);
        try (Running stuck = ctl.start(TestJob.of(BothReceive.class, 2))) {
            stuck.awaitLine("sent");
            String dump = ctl.awaitOutput("deadlock: rank 0 -> rank 1 -> rank 0", "dump");
            for (String part : List.of(
                    "from rank 1, tag 7",
                    "mpi.Comm.recv",
                    "BothReceive.main(BothReceive.java:",
                    "MPI_COMM_WORLD, unexpected: 1",
                    "tag 3, 8 bytes")) {
                assertTrue(dump.contains(part), part + " is missing from\n" + dump);
            }
        }
    }

    @Test
    void aCommandToAYoungJobWaitsForTheRankThatStartedLast(@TempDir Path own) {
        Ctl ctl = new Ctl(own);
        try (Running young = ctl.start(TestJob.of(LateRank.class, 2))) {
            young.awaitLine("running");
            assertEquals(
                    "2 ranks use tcp\n", ctl.run("use", "tcp").assertSuccess().out());
            young.send("");
            young.await().assertSuccess();
        }
    }

    private static void assertAllOnTcp(List<String> versions) {
        String status = status();
        assertEquals(versions, found(TCP_VERSION, status));
        assertEquals(Collections.nCopies(6, "tcp"), found(ROUTE, status));
    }

    private static String status() {
        return ctl("status", "--json").assertSuccess().out();
    }

    private static Outcome ctl(Object... arguments) {
        return new Ctl(directory).run(arguments);
    }

    private static List<String> found(Pattern pattern, String text) {
        return pattern.matcher(text).results().map(match -> match.group(1)).toList();
    }
}
