package org.batonmpi.mpi.collective;

import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.LongBuffer;
import java.util.function.BooleanSupplier;
import org.batonmpi.jit.DontInline;
import org.batonmpi.mpi.channel.Channel;
import org.batonmpi.mpi.data.Buffers;
import org.batonmpi.mpi.data.Type;
import org.batonmpi.mpi.op.Reduction;
import org.batonmpi.spi.Data;
import org.batonmpi.spi.device.Device;
import org.jspecify.annotations.Nullable;

/**
 * Does a communicator's blocking barriers and small allreduces in memory that its ranks share. In each round every rank
 * posts its operand in a slot of its own, and reads the others'.
 *
 * <pre>
 * board:   0  verdict (8)
 *        384  two slots for each rank, for even and odd rounds
 *
 * slot:    0  round (high 32 bits) | entry (low 32 bits)
 *          8  the operand
 *        256  a bit for each rank that waits to be told of the round
 *
 * entry:      the collective's number (9 bits) | its signature (14 bits) | length, or ABSENT (9 bits)
 * </pre>
 *
 * <p>Two slots are enough, since nobody ends a round before all have begun it. A rank that has waited for a while sets
 * its bit and receives from the owner, who sends to the ranks whose bits it clears. So a long wait is one for a
 * message, which sleeps, makes progress and notices a death. If the lengths or the types differ, or a rank is absent,
 * all see so and do the collective by messages.
 */
final class Board implements BooleanSupplier {
    static final int MAX_RANKS = 16;

    private static final int SLOT_BYTES = 384;
    private static final int WAITERS = 256;
    private static final int MAX_OPERAND_BYTES = WAITERS - Long.BYTES;
    private static final int LENGTH_BITS = 9;
    private static final int NUMBER_SHIFT = LENGTH_BITS + Device.SIGNATURE_BITS;
    private static final int ABSENT = (1 << LENGTH_BITS) - 1;

    /** Not an entry, since no call has a signature of zero. */
    private static final int MISSING = 0;

    private static final long UNDECIDED = 0;
    private static final long IN_USE = 1;
    private static final long UNUSED = 2;
    private static final VarHandle WORD = MethodHandles.byteBufferViewVarHandle(long[].class, ByteOrder.nativeOrder());

    private final Channel channel;
    private final Device device;
    private final int size;
    private final Arena arena;
    private final ByteBuffer words;

    /** The same, for what every round does. With fences, it is far less code to compile than {@link #WORD}. */
    private final LongBuffer plain;

    private final Data memory;
    private int round;

    /** The slot that this rank waits for, and its first word when it was last read. */
    private int awaitedSlot;

    private long awaitedWord;

    /** Whether a round has ended without some rank, which may therefore still be reading this one's operand. */
    private boolean outOfStep;

    /** Takes over the arena that the memory is mapped in. */
    Board(Channel channel, Arena arena, MemorySegment shared) {
        this.arena = arena;
        this.channel = channel;
        this.device = channel.device();
        this.size = channel.size();
        this.words = shared.asByteBuffer().order(ByteOrder.nativeOrder());
        this.plain = words.asLongBuffer();
        this.memory = Buffers.ofFresh(words, 0, Type.BYTE);
    }

    /** Unmaps it in this process. A round that is under way throws. */
    void close() {
        arena.close();
    }

    static int bytesFor(int ranks) {
        return (1 + 2 * ranks) * SLOT_BYTES;
    }

    /** Tells whether the board is to be used. The first rank's proposal holds for all, whoever has died meanwhile. */
    boolean decide(boolean proposal) {
        long earlier = (long) WORD.compareAndExchange(words, 0, UNDECIDED, proposal ? IN_USE : UNUSED);
        return earlier == UNDECIDED ? proposal : earlier == IN_USE;
    }

    /** Does an allreduce, or with no operation a barrier. Returns false, at every rank, if messages have to do it. */
    @DontInline
    boolean tryRound(
            BlockingExecutor steps, @Nullable Reduction op, Data in, long inAt, Data out, long outAt, long bytes) {
        steps.number();
        round++;
        int entry = post(steps, in, inAt, bytes);
        int length = entry & ABSENT;
        boolean alike = length != ABSENT;
        // This costs nothing while the others' slots are on their way.
        Data scratch = alike && bytes != 0 ? prepareFold(steps, in, inAt, bytes) : Data.EMPTY;
        for (int rank = 0; length != ABSENT && rank < size; rank++) {
            int theirs = rank == channel.rank() ? entry : await(steps, rank);
            if (theirs != entry) {
                alike &= !needsMessages(steps, entry, rank, theirs);
            }
        }
        tellWaiters(steps);
        if (op != null && alike && bytes != 0 && !steps.hasFailed()) {
            ReductionAlgorithms.fold(steps, op, steps.operands, scratch, out, outAt, bytes);
        }
        return alike;
    }

    /** Judges an entry that differs from this rank's. Returns false if the collective has failed. */
    @DontInline
    private boolean needsMessages(BlockingExecutor steps, int entry, int rank, int theirs) {
        int signature = theirs >>> LENGTH_BITS & ((1 << Device.SIGNATURE_BITS) - 1);
        if (theirs == MISSING) {
            outOfStep = true;
        } else if (theirs >>> NUMBER_SHIFT != entry >>> NUMBER_SHIFT) {
            steps.failAll(Mismatches.ofOrder(channel.rank(), steps.signature, rank, signature));
        } else if (!CollectiveKind.areSame(steps.signature, signature)) {
            steps.failAll(Mismatches.ofCalls(channel.rank(), steps.signature, rank, signature));
        } else {
            return true;
        }
        return false;
    }

    /** Lists the round's operands, and returns scratch memory for them. */
    private Data prepareFold(BlockingExecutor steps, Data in, long inAt, long bytes) {
        steps.operands.clear();
        for (int rank = 0; rank < size; rank++) {
            steps.operands.add(memory, (long) slotOf(rank) + Long.BYTES, bytes);
        }
        // The posted copy may have moved to another core's cache.
        steps.operands.set(channel.rank(), in, inAt, bytes);
        return steps.scratch(StepExecutor.Slot.INCOMING, size * bytes);
    }

    private int slotOf(int rank) {
        return (1 + 2 * rank + (round & 1)) * SLOT_BYTES;
    }

    /** Returns the entry that it has posted. */
    @DontInline
    private int post(BlockingExecutor steps, Data in, long inAt, long bytes) {
        int slot = slotOf(channel.rank());
        boolean present = bytes <= MAX_OPERAND_BYTES
                && !outOfStep
                && device.sharedMemory().mayBypass();
        if (present && bytes != 0) {
            steps.copy(in, inAt, memory, (long) slot + Long.BYTES, bytes);
        }
        int length = present && !steps.hasFailed() ? (int) bytes : ABSENT;
        int entry = steps.sequence() << NUMBER_SHIFT | steps.signature << LENGTH_BITS | length;
        publish(slot, entry);
        return entry;
    }

    private void publish(int slot, int entry) {
        // Pairs with the fence in acquire: a visible round implies a complete operand.
        VarHandle.releaseFence();
        plain.put(slot / Long.BYTES, (long) round << 32 | Integer.toUnsignedLong(entry));
    }

    @DontInline
    private long acquire(int at) {
        long word = plain.get(at / Long.BYTES);
        VarHandle.acquireFence();
        return word;
    }

    /** Comes after posting, and before this rank sleeps or leaves. Its fence costs nothing by then. */
    @DontInline
    private void tellWaiters(BlockingExecutor steps) {
        int at = slotOf(channel.rank()) + WAITERS;
        // With the atomic update in awaitMessage: either this sees the bit, or that sees the round.
        VarHandle.fullFence();
        if (acquire(at) != 0) {
            wake(steps, at);
        }
    }

    @DontInline
    private void wake(BlockingExecutor steps, int at) {
        for (long waiting = (long) WORD.getAndSet(words, at, 0L); waiting != 0; waiting &= waiting - 1) {
            steps.send(channel, Long.numberOfTrailingZeros(waiting), Data.EMPTY, 0, 0);
        }
    }

    /** Returns the entry that a rank has posted, or {@link #MISSING} with the collective failed. */
    @DontInline
    private int await(BlockingExecutor steps, int rank) {
        awaitedSlot = slotOf(rank);
        return device.linger(this) ? (int) awaitedWord : awaitMessage(steps, rank);
    }

    /** Tells whether the rank that this one waits for has posted. */
    @Override
    public boolean getAsBoolean() {
        awaitedWord = acquire(awaitedSlot);
        return isCurrent(awaitedWord);
    }

    @DontInline
    private int awaitMessage(BlockingExecutor steps, int rank) {
        tellWaiters(steps);
        int slot = slotOf(rank);
        long bit = 1L << channel.rank();
        WORD.getAndBitwiseOr(words, slot + WAITERS, bit);
        // Whoever clears the bit decides: if it is the owner, a message comes.
        if (!isCurrent((long) WORD.getVolatile(words, slot))
                || ((long) WORD.getAndBitwiseAnd(words, slot + WAITERS, ~bit) & bit) == 0) {
            steps.receive(channel, rank, Data.EMPTY, 0, 0);
            steps.await();
        }
        long word = acquire(slot);
        if (isCurrent(word)) {
            return (int) word;
        }
        steps.fail("rank " + rank + " is in another collective");
        return MISSING;
    }

    private boolean isCurrent(long word) {
        return (int) (word >>> 32) == round;
    }
}
