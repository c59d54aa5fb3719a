package org.batonmpi.pmi;

import java.io.IOException;
import java.util.List;
import java.util.Map;
import org.batonmpi.pmi.wire.PmiMessage;
import org.batonmpi.spi.process.Job;
import org.batonmpi.spi.process.Spawner;
import org.jspecify.annotations.Nullable;

/** What every PMI-1 launcher has in common: the key-value space, barriers, names and spawning. */
abstract class Pmi1Client implements LauncherClient, Spawner {
    /** A message must fit in 1024 bytes with its key and the name of the space. */
    private static final int PART_CHARS = 640;

    private static final int MAX_PARTS = 4096;
    private static final char MORE = 'm';
    private static final char LAST = 'z';
    private static final String PARENT_KEY = "PARENT_ROOT_PORT_NAME";

    final ReplyMatcher replies;
    final String space;

    Pmi1Client(ReplyMatcher replies) throws IOException {
        this.replies = replies;
        this.space =
                replies.require("my_kvsname", PmiMessage.of("get_my_kvsname")).text("kvsname");
    }

    /** Returns a client's first message. */
    static PmiMessage greeting() {
        return PmiMessage.of("init").with("pmi_version", 1).with("pmi_subversion", 1);
    }

    /** Returns a word of a command, or a hint, as this launcher takes it in a spawn request. */
    abstract String spawnText(String text) throws IOException;

    /** Asks for the rest of what a job's description holds. */
    final Job describe(String id, int rank, int size, int localRank, int localSize, String launcher, boolean spawned)
            throws IOException {
        if (rank < 0 || rank >= size) {
            throw new IOException("the launcher made this process rank " + rank + " of " + size);
        }
        int application = replies.require("appnum", PmiMessage.of("get_appnum")).number("appnum");
        String parent = spawned ? find(PARENT_KEY) : null;
        return new Job(
                id,
                rank,
                size,
                localRank,
                localSize,
                Math.max(0, application),
                launcher,
                parent == null ? null : PmiMessage.decodeText(parent));
    }

    final @Nullable String find(String key) throws IOException {
        PmiMessage reply = replies.call(
                "get_result", PmiMessage.of("get").with("kvsname", space).with("key", key));
        return reply.succeeded() ? reply.text("value") : null;
    }

    @Override
    public final void put(String key, byte[] value) throws IOException {
        String text = PmiMessage.encode(value);
        int parts = text.length() / PART_CHARS + 1;
        if (parts > MAX_PARTS) {
            throw new IOException("the value of " + key + " is too long for PMI: " + value.length + " bytes");
        }
        for (int part = 0; part < parts; part++) {
            String piece = text.substring(part * PART_CHARS, Math.min(text.length(), (part + 1) * PART_CHARS));
            replies.require(
                    "put_result",
                    PmiMessage.of("put")
                            .with("kvsname", space)
                            .with("key", partKey(job().rank(), key, part))
                            .with("value", (part + 1 < parts ? MORE : LAST) + piece));
        }
    }

    @Override
    public final byte[] get(int rank, String key) throws IOException {
        StringBuilder text = new StringBuilder();
        for (int part = 0; part < MAX_PARTS; part++) {
            String piece = find(partKey(rank, key, part));
            if (piece == null || piece.isEmpty() || piece.length() > PART_CHARS + 1) {
                break;
            }
            text.append(piece, 1, piece.length());
            if (piece.charAt(0) == LAST) {
                return PmiMessage.decode(text.toString());
            }
        }
        throw new IOException("rank " + rank + " has published no " + key);
    }

    private static String partKey(int rank, String key, int part) {
        return rank + "-" + key + "-" + part;
    }

    @Override
    public final void barrier() throws IOException {
        replies.require("barrier_out", PmiMessage.of("barrier_in"));
    }

    final void sendFinalize() throws IOException {
        replies.require("finalize_ack", PmiMessage.of("finalize"));
    }

    @Override
    public Spawner spawner() {
        return this;
    }

    @Override
    public void spawn(List<Program> programs, String parentPort) throws IOException {
        PmiMessage[] request = new PmiMessage[programs.size()];
        for (int i = 0; i < request.length; i++) {
            Program program = programs.get(i);
            List<String> command = program.command();
            PmiMessage block = PmiMessage.block("spawn")
                    .with("nprocs", program.ranks())
                    .with("execname", spawnText(command.getFirst()))
                    .with("totspawns", request.length)
                    .with("spawnssofar", i + 1)
                    .with("argcnt", command.size() - 1);
            for (int argument = 1; argument < command.size(); argument++) {
                block.with("arg" + argument, spawnText(command.get(argument)));
            }
            block.with("preput_num", 1)
                    .with("preput_key_0", PARENT_KEY)
                    .with("preput_val_0", PmiMessage.encode(parentPort))
                    .with("info_num", program.info().size());
            int hint = 0;
            for (Map.Entry<String, String> info : program.info().entrySet()) {
                block.with("info_key_" + hint, spawnText(info.getKey()))
                        .with("info_val_" + hint, spawnText(info.getValue()));
                hint++;
            }
            request[i] = block;
        }
        replies.require("spawn_result", request);
    }

    @Override
    public final void publish(String service, String port) throws IOException {
        PmiMessage request = about("publish_name", service).with("port", PmiMessage.encode(port));
        if (!replies.call("publish_result", request).succeeded()) {
            throw new IOException("the name '" + service + "' is already published");
        }
    }

    @Override
    public final void unpublish(String service) throws IOException {
        if (!replies.call("unpublish_result", about("unpublish_name", service)).succeeded()) {
            throw new IOException("the name '" + service + "' is not published");
        }
    }

    @Override
    public final @Nullable String lookup(String service) throws IOException {
        PmiMessage reply = replies.call("lookup_result", about("lookup_name", service));
        return reply.succeeded() ? PmiMessage.decodeText(reply.text("port")) : null;
    }

    private static PmiMessage about(String command, String service) {
        return PmiMessage.of(command).with("service", "s" + PmiMessage.encode(service));
    }
}
