package org.batonmpi.link;

import java.io.Closeable;
import java.io.IOException;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.ThreadLocalRandom;
import org.batonmpi.link.memory.SharedFile;
import org.batonmpi.spi.Line;
import org.batonmpi.spi.Setting;
import org.batonmpi.spi.SharedRegion;
import org.jspecify.annotations.Nullable;

/**
 * Finds memory that both ends of a line can map. The side that dialled makes offers until the other takes one.
 *
 * <pre>
 * offer:   kind (1) | slots (4) | bulk bytes (4) | token (8) | where
 * where:   NAMELESS: pid (4) | descriptor (4) | key (8);   NAMED: a path;   NONE, the last: the reasons
 * answer:  nothing if the offer is taken, else the reason
 * </pre>
 *
 * <p>A nameless file comes first, because nothing is left of it if both sides are killed. A named one serves where
 * {@code /proc} is denied, and is unlinked when the answer comes.
 */
final class RingSetup {
    private static final byte NONE = 0;
    private static final byte NAMELESS = 1;
    private static final byte NAMED = 2;
    private static final int OFFER_BYTES = 18;

    /** Linux keeps the files of this directory in memory. */
    private static final String RESIDENT_DIRECTORY = "/dev/shm";

    private final LinkSet set;
    private final Line line;
    private final Set<String> reasons = new LinkedHashSet<>();
    private RingLayout layout = RingLayout.FULL;

    /** Whether a file of this size could be made, and it was the peer that could not use it. */
    private boolean refused;

    /** Whether the file lies in memory. On a disk, a write to it may end in a bus error. */
    private boolean resident;

    private @Nullable Arena arena;
    private MemorySegment memory = MemorySegment.NULL;

    RingSetup(LinkSet set, Line line) {
        this.set = set;
        this.line = line;
    }

    /** Returns the link, or null on both sides with the line still usable. */
    @Nullable
    RingLink connect(boolean offers) throws IOException {
        try {
            if (!(offers ? offerInTurn() : takeOne())) {
                return null;
            }
            RingLink link = new RingLink(
                    set,
                    line.detach(),
                    Objects.requireNonNull(arena),
                    memory,
                    layout,
                    offers,
                    resident ? set.copier : BulkCopier.plain());
            arena = null;
            return link;
        } finally {
            unmap();
        }
    }

    /** Says why {@link #connect} returned null. */
    String reasons() {
        return String.join("; ", reasons);
    }

    private boolean offerInTurn() throws IOException {
        String wanted = set.host.settings().text(Setting.SHM_DIRECTORY);
        String trouble = null;
        for (String directory : set.ringDirectories()) {
            for (RingLayout size : List.of(RingLayout.FULL, RingLayout.SMALL)) {
                layout = size;
                resident = (directory + "/").startsWith(RESIDENT_DIRECTORY + "/");
                refused = false;
                if (offer(NAMELESS, directory) || offer(NAMED, directory)) {
                    if (trouble != null) {
                        set.host.notice(trouble + " set " + Setting.SHM_DIRECTORY.variable());
                    }
                    return true;
                }
                if (trouble == null) {
                    trouble = refused
                            ? wanted + " is not shared with every rank of this host, so shared memory may be slower;"
                                    + " share it, or"
                            : wanted + " is full or cannot be written, so shared memory may be slower;"
                                    + " make room there, or";
                }
                if (refused) {
                    // The peer would not see a smaller file either.
                    break;
                }
            }
        }
        line.send(frame(NONE, 0, reasons().getBytes(StandardCharsets.UTF_8)));
        return false;
    }

    private boolean offer(byte kind, String directory) throws IOException {
        long token = ThreadLocalRandom.current().nextLong() | 1;
        Closeable file = null;
        try {
            byte[] where;
            try {
                if (kind == NAMELESS) {
                    SharedFile nameless = SharedFile.create(Path.of(directory), 2 * layout.halfBytes());
                    file = nameless;
                    memory = nameless.map(newArena());
                    SharedRegion region = nameless.region();
                    where = ByteBuffer.allocate(16)
                            .putInt(region.pid())
                            .putInt(region.descriptor())
                            .putLong(region.key())
                            .array();
                } else {
                    NamedFile named = NamedFile.create(Path.of(directory), 2 * layout.halfBytes());
                    file = named;
                    memory = NamedFile.map(named.path(), newArena());
                    where = named.path().toString().getBytes(StandardCharsets.UTF_8);
                }
            } catch (IOException | InvalidPathException e) {
                reasons.add("cannot make a file in " + directory + " (" + describe(e) + ")");
                return false;
            }
            memory.asByteBuffer().putLong((int) RingLayout.TOKEN, token);
            line.send(frame(kind, token, where));
            // Takes the page faults now, rather than in the first messages.
            memory.load();
            byte[] answer = line.receive();
            if (answer.length > 0) {
                refused = true;
                String what = kind == NAMELESS ? "the other's descriptors" : "the other's files in " + directory;
                reasons.add("one side cannot open " + what + " (" + new String(answer, StandardCharsets.UTF_8) + ")");
            }
            return answer.length == 0;
        } finally {
            if (file != null) {
                file.close();
            }
        }
    }

    /** Leaves out the file's random name and its descriptor, so that one cause gives one reason. */
    private static String describe(Exception cause) {
        return cause.getClass().getSimpleName() + ": "
                + String.valueOf(cause.getMessage()).replaceAll("/baton-[0-9]+|(?<=/fd)/[0-9]+", "");
    }

    private byte[] frame(byte kind, long token, byte[] where) {
        return ByteBuffer.allocate(OFFER_BYTES + where.length)
                .put(kind)
                .putInt(layout.slots())
                .putInt(layout.bulkBytes())
                .put((byte) (resident ? 1 : 0))
                .putLong(token)
                .put(where)
                .array();
    }

    private boolean takeOne() throws IOException {
        while (true) {
            byte[] frame = line.receive();
            if (frame.length < OFFER_BYTES) {
                throw new IOException("the peer sent no offer of shared memory");
            }
            if (frame[0] == NONE) {
                reasons.add(text(frame));
                return false;
            }
            try {
                take(frame);
            } catch (IOException | InvalidPathException e) {
                line.send(describe(e).getBytes(StandardCharsets.UTF_8));
                continue;
            }
            line.send(new byte[0]);
            return true;
        }
    }

    private void take(byte[] frame) throws IOException {
        ByteBuffer offer = ByteBuffer.wrap(frame).position(1);
        layout = new RingLayout(offer.getInt(), offer.getInt());
        resident = offer.get() != 0;
        long token = offer.getLong();
        memory = frame[0] == NAMELESS
                ? SharedFile.open(new SharedRegion(offer.getInt(), offer.getInt(), offer.getLong(), 0), newArena())
                : NamedFile.map(Path.of(text(frame)), newArena());
        if (memory.byteSize() != 2 * layout.halfBytes()
                || memory.asByteBuffer().getLong((int) RingLayout.TOKEN) != token) {
            throw new IOException("the file is another one");
        }
        memory.load();
    }

    private static String text(byte[] frame) {
        return new String(frame, OFFER_BYTES, frame.length - OFFER_BYTES, StandardCharsets.UTF_8);
    }

    @SuppressWarnings("MustBeClosedChecker") // By unmap, or by the link.
    private Arena newArena() {
        unmap();
        arena = Arena.ofShared();
        return arena;
    }

    private void unmap() {
        if (arena != null) {
            arena.close();
            arena = null;
        }
    }
}
