package org.batonmpi.cli.launch;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.SocketChannel;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.batonmpi.pmi.wire.PmiMessage;
import org.batonmpi.pmi.wire.PmiMessageReader;
import org.jspecify.annotations.Nullable;

/** Answers the PMI-1 requests of one connection. */
final class PmiConnection extends Thread implements PmiMessageReader.Source {
    private final SocketChannel channel;
    private final ProcessGroup group;
    private final Supervisor supervisor;
    private final List<Application> toSpawn = new ArrayList<>();
    private @Nullable RankState rank;

    PmiConnection(SocketChannel channel, ProcessGroup group, Supervisor supervisor) {
        super("baton-pmi");
        setDaemon(true);
        this.channel = channel;
        this.group = group;
        this.supervisor = supervisor;
    }

    @Override
    public void run() {
        PmiMessageReader reader = new PmiMessageReader(this);
        try (channel) {
            while (true) {
                answer(reader.read());
            }
        } catch (IOException ended) {
            // A rank is judged by how its process exits, not by how its connection does.
            group.unwatch(this);
        }
    }

    @Override
    public int read(byte[] into) throws IOException {
        return channel.read(ByteBuffer.wrap(into));
    }

    /** Sends a message, unless the other end has gone. Any thread may call. */
    void send(PmiMessage message) {
        try {
            channel.write(ByteBuffer.wrap(message.bytes()));
        } catch (IOException gone) {
            // The reading thread sees the same, and ends.
        }
    }

    private void answer(PmiMessage request) throws IOException {
        switch (request.command()) {
            case "init" -> send(join(request));
            case "watch" -> group.watch(this);
            case "get_my_kvsname" -> send(PmiMessage.of("my_kvsname").with("kvsname", group.name));
            case "get_appnum" -> send(PmiMessage.of("appnum").with("appnum", rank().application));
            case "put" -> {
                group.values.put(request.text("key"), request.text("value"));
                send(result("put_result", true));
            }
            case "get" -> send(found("get_result", "value", group.values.get(request.text("key"))));
            case "barrier_in" -> {
                group.enterBarrier(rank());
                supervisor.checkBarrier(group);
            }
            case "finalize" -> advance(RankState.PmiStage.FINISHED, "finalize_ack");
            case "resume" -> advance(RankState.PmiStage.JOINED, "resume_ack");
            case "abort" -> {
                supervisor.onAbort(
                        group.describe(rank()),
                        request.number("exitcode"),
                        PmiMessage.decodeText(request.text("reason")));
                send(PmiMessage.of("abort_ack"));
            }
            case "publish_name" ->
                send(result(
                        "publish_result",
                        supervisor.names.putIfAbsent(request.text("service"), request.text("port")) == null));
            case "unpublish_name" ->
                send(result("unpublish_result", supervisor.names.remove(request.text("service")) != null));
            case "lookup_name" -> send(found("lookup_result", "port", supervisor.names.get(request.text("service"))));
            case "spawn" -> spawn(request);
            default -> throw new IOException("unknown PMI command " + request.command());
        }
    }

    private PmiMessage join(PmiMessage request) {
        try {
            rank = group.join(request.number("rank"), request.number("pid"), this);
            return result("response_to_init", true)
                    .with("rank", rank.number)
                    .with("size", group.ranks().size())
                    .with("spawned", group.spawned ? 1 : 0)
                    .with("keepgoing", group.keepGoing ? 1 : 0);
        } catch (IOException e) {
            return refusal("response_to_init", e);
        }
    }

    private void advance(RankState.PmiStage stage, String reply) throws IOException {
        group.setStage(rank(), stage);
        send(PmiMessage.of(reply));
    }

    private void spawn(PmiMessage request) throws IOException {
        List<String> command = new ArrayList<>(List.of(PmiMessage.decodeText(request.text("execname"))));
        for (int i = 1; i <= request.number("argcnt"); i++) {
            command.add(PmiMessage.decodeText(request.text("arg" + i)));
        }
        String directory = null;
        for (int i = 0; i < request.number("info_num"); i++) {
            if (PmiMessage.decodeText(request.text("info_key_" + i)).equals("wdir")) {
                directory = PmiMessage.decodeText(request.text("info_val_" + i));
            }
        }
        toSpawn.add(new Application(command, request.number("nprocs"), directory, -1));
        if (toSpawn.size() >= request.number("totspawns")) {
            try {
                supervisor.spawn(toSpawn, Map.of(request.text("preput_key_0"), request.text("preput_val_0")));
                send(result("spawn_result", true));
            } catch (IOException e) {
                send(refusal("spawn_result", e));
            }
            toSpawn.clear();
        }
    }

    private RankState rank() throws IOException {
        if (rank == null) {
            throw new IOException("the connection has not joined the job");
        }
        return rank;
    }

    private static PmiMessage result(String name, boolean success) {
        return PmiMessage.of(name).with("rc", success ? 0 : -1);
    }

    private static PmiMessage found(String name, String key, @Nullable String value) {
        return value == null ? result(name, false) : result(name, true).with(key, value);
    }

    private static PmiMessage refusal(String name, IOException cause) {
        return result(name, false).with("reason", PmiMessage.encode(String.valueOf(cause.getMessage())));
    }
}
