package org.batonmpi.harness;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.UUID;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * Hosts on this machine, joined by networks of their own. Each has its own network namespace; each command on it has
 * its own process table and {@code /dev/shm}, and the host's name and kernel identity. Nothing reaches outside.
 *
 * <p>Host {@code h} has the interface {@code netN} on network {@code N}, with the address {@code 10.77.N.(h+1)}. The
 * networks are bridges in one more namespace, the hub, where launchers run.
 */
public final class Hosts implements AutoCloseable {
    /** Takes ssh's arguments: options, a host, and a command for a shell. */
    private static final String SSH = """
            #!/bin/sh
            while [ "${1#-}" != "$1" ]; do shift; done
            here=${0%/*} host=$1
            shift
            exec ip netns exec "$(cat "$here/prefix")$host" unshare --pid --fork --kill-child --mount-proc --uts --ipc \\
              sh -ec 'hostname "$2"
                [ ! -f "$1/$2.id" ] || mount --bind "$1/$2.id" /proc/sys/kernel/random/boot_id
                mount --bind "$1/hosts" /etc/hosts
                mount -t tmpfs tmpfs /dev/shm
                sh -c "$3"' sh "$here" "$host" "$*"
            """;

    private static final String HUB = "hub";

    private final Path ip = Tools.program("ip");
    private final String prefix = "baton-" + UUID.randomUUID().toString().substring(0, 8) + "-";
    private final List<String> namespaces = new ArrayList<>();
    private final Path directory;
    private final int count;

    private Hosts(Path directory, int count) {
        this.directory = directory;
        this.count = count;
    }

    /** Makes hosts that are each on all of the networks, keeping their files in a directory that the test removes. */
    public static Hosts create(Path directory, int count, int networks) throws IOException {
        Tools.require(
                Command.of("unshare", "--net", "--mount", "true").run().status() == 0, "the right to make namespaces");
        Hosts hosts = new Hosts(directory, count);
        try {
            hosts.build(networks);
            return hosts;
        } catch (IOException | AssertionError e) {
            hosts.close();
            throw e;
        }
    }

    private void build(int networks) throws IOException {
        Files.writeString(directory.resolve("prefix"), prefix);
        Files.setPosixFilePermissions(Files.writeString(ssh(), SSH), PosixFilePermissions.fromString("rwx------"));
        addNamespace(HUB);
        StringBuilder names = new StringBuilder("127.0.0.1 localhost\n");
        for (int host = 0; host < count; host++) {
            addNamespace(name(host));
            Files.writeString(directory.resolve(name(host) + ".id"), UUID.randomUUID() + "\n");
            names.append(address(host, 0)).append(' ').append(name(host)).append('\n');
        }
        Files.writeString(directory.resolve("hosts"), names);
        for (int network = 0; network < networks; network++) {
            String bridge = "bridge" + network;
            ip(
                    HUB,
                    "link add " + bridge + " up type bridge",
                    "address add " + address(253, network) + "/24 dev " + bridge);
            for (int host = 0; host < count; host++) {
                String device = "net" + network;
                ip(
                        HUB,
                        "link add " + port(host, network) + " up master " + bridge + " type veth peer name " + device
                                + " netns " + prefix + name(host));
                ip(host, "address add " + address(host, network) + "/24 dev " + device, "link set " + device + " up");
            }
        }
    }

    private void addNamespace(String name) {
        Command.of(ip, "netns", "add", prefix + name).run().assertSuccess();
        namespaces.add(prefix + name);
        ip(name, "link set lo up");
    }

    /** Returns a host's name. */
    public static String name(int host) {
        return "host" + host;
    }

    /** Returns a host's address on a network. */
    public static String address(int host, int network) {
        return "10.77." + network + "." + (host + 1);
    }

    private static String port(int host, int network) {
        return "port" + host + "-" + network;
    }

    /** Makes the hosts containers on one kernel: they show the same identity, and still share no memory. */
    public void shareKernel() throws IOException {
        for (int host = 0; host < count; host++) {
            Files.delete(directory.resolve(name(host) + ".id"));
        }
    }

    /** Runs commands of {@code ip} on a host, such as {@code link set net1 down}. */
    public void ip(int host, String... commands) {
        ip(name(host), commands);
    }

    private void ip(String namespace, String... commands) {
        for (String command : commands) {
            Command.of(ip, "-n", prefix + namespace, List.of(command.split(" ")))
                    .run()
                    .assertSuccess();
        }
    }

    /** Takes a host's port off a network's bridge, or puts it back. The host sees no change: its packets just vanish. */
    public void connect(int host, int network, boolean connected) {
        ip(HUB, "link set " + port(host, network) + (connected ? " master bridge" + network : " nomaster"));
    }

    /** Returns a command that runs in a host's network, with this process table: for {@code nft} or {@code ss}. */
    public Command inNetworkOf(int host, Object... words) {
        return Command.of(ip, "netns", "exec", prefix + name(host), Arrays.asList(words));
    }

    /** Returns a command that runs on a host. */
    public Command on(int host, Object... words) {
        List<String> quoted = Command.of(words).words().stream()
                .map(word -> "'" + word.replace("'", "'\\''") + "'")
                .toList();
        return withTools(Command.of(ssh(), name(host), quoted));
    }

    /**
     * Returns a command that runs Hydra with these arguments, and places so many ranks on each host in turn. Hydra's
     * own traffic uses network 0.
     */
    public Command hydra(int ranksPerHost, Object... words) {
        String places = IntStream.range(0, count)
                .mapToObj(host -> name(host) + ":" + ranksPerHost)
                .collect(Collectors.joining(","));
        return withTools(Command.of(
                ip,
                "netns",
                "exec",
                prefix + HUB,
                Tools.peer("mpich").resolve("bin/mpiexec"),
                "-launcher",
                "ssh",
                "-launcher-exec",
                ssh(),
                "-localhost",
                address(253, 0),
                "-hosts",
                places,
                "-n",
                count * ranksPerHost,
                Arrays.asList(words)));
    }

    private Command withTools(Command command) {
        return command.env("PATH", System.getenv("PATH") + ":" + ip.getParent());
    }

    private Path ssh() {
        return directory.resolve("enter-host");
    }

    @Override
    public void close() {
        for (String namespace : namespaces) {
            Command.of(ip, "netns", "delete", namespace).run().assertSuccess();
        }
    }
}
