package org.batonmpi.mpi.collective;

import java.io.IOException;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.nio.file.Path;
import java.util.Objects;
import org.batonmpi.link.memory.SharedFile;
import org.batonmpi.mpi.channel.Channel;
import org.batonmpi.spi.Data;
import org.batonmpi.spi.Setting;
import org.batonmpi.spi.SharedRegion;
import org.jspecify.annotations.Nullable;

/** Gives the ranks of a communicator a {@link Board}, or all of them none. */
final class BoardSetup {
    private static final ValueLayout.OfLong WORD = ValueLayout.JAVA_LONG_UNALIGNED;

    /** Owner and key. A key of zero says that there is no file. */
    private static final int DESCRIPTOR_BYTES = 2 * Long.BYTES;

    private BoardSetup() {}

    /** Runs within a collective, at every rank. */
    static @Nullable Board run(BlockingExecutor steps, CollectiveState state) {
        Channel channel = state.local;
        boolean willing = channel.device().sharedMemory().mayBypass();
        Board board = null;
        boolean inUse = false;
        try (SharedFile file = willing && channel.rank() == 0 ? tryCreate(channel) : null) {
            Data table = steps.scratch(StepExecutor.Slot.PARTIAL, Math.max(DESCRIPTOR_BYTES, channel.size()));
            MemorySegment descriptor = Objects.requireNonNull(table.segment());
            descriptor.setAtIndex(WORD, 0, file == null ? 0 : file.region().owner());
            descriptor.setAtIndex(WORD, 1, file == null ? 0 : file.region().key());
            TreeAlgorithms.broadcast(steps, state, 0, table, 0, DESCRIPTOR_BYTES);
            board = willing && !steps.hasFailed() ? tryOpen(channel, descriptor) : null;
            boolean allHaveIt = ExchangeAlgorithms.agree(steps, state, table, board != null);
            inUse = board != null && board.decide(allHaveIt);
        } catch (IOException e) {
            steps.fail("cannot close a file of shared memory: " + e.getMessage());
        } finally {
            if (board != null && !inUse) {
                board.close();
            }
        }
        return inUse ? board : null;
    }

    private static @Nullable SharedFile tryCreate(Channel channel) {
        try {
            Path directory = Path.of(channel.device().settings().text(Setting.SHM_DIRECTORY));
            return SharedFile.create(directory, Board.bytesFor(channel.size()));
        } catch (IOException | IllegalArgumentException e) {
            return null;
        }
    }

    @SuppressWarnings("MustBeClosedChecker") // The board owns the arena.
    private static @Nullable Board tryOpen(Channel channel, MemorySegment descriptor) {
        SharedRegion region = SharedRegion.of(descriptor.getAtIndex(WORD, 0), descriptor.getAtIndex(WORD, 1), 0);
        if (region.key() == 0) {
            return null;
        }
        Arena arena = Arena.ofShared();
        try {
            return new Board(channel, arena, channel.device().sharedMemory().map(region, arena));
        } catch (IOException e) {
            arena.close();
            return null;
        }
    }
}
