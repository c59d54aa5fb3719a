package org.batonmpi.spi.device;

import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import org.batonmpi.spi.Data;
import org.batonmpi.spi.Settings;
import org.batonmpi.spi.process.Job;
import org.batonmpi.spi.process.ProcessManager;
import org.jspecify.annotations.Nullable;
import org.osgi.annotation.versioning.ProviderType;

/**
 * One session of the core: tagged messages between processes. Every method is safe from any thread.
 *
 * <p>A message's envelope is a context, a source and a tag. The context is any number from zero up that the receiver
 * listens on. The source is the sender's rank in that context, up to {@link #MAX_SOURCE}. The tag is from zero up.
 * Arguments are trusted: the caller has checked them, and the bounds of the data.
 *
 * <p>A call that takes an {@link Operation} reports failure in it. The data belongs to the device until the operation
 * is done; the device keeps both reachable. Waiting ignores interrupts and keeps the flag.
 *
 * <p>A call throws in two cases. If the heap or the thread's stack is nearly full, it throws that error and has changed
 * nothing. Once the device has {@linkplain #fail failed}, it throws the reason.
 */
@ProviderType
public interface Device {
    /** In a receive or a probe, matches any source or any tag. */
    int ANY = -1;

    /** The highest source rank that the packet header holds. */
    int MAX_SOURCE = (1 << 24) - 1;

    /** The width of a signature: a number that travels beside a message's envelope and takes no part in matching. */
    int SIGNATURE_BITS = 14;

    /** The signature of a message that says nothing of its content. */
    int NO_SIGNATURE = 0;

    /** A standard send of up to this many bytes needs no posted receive, while the receiver's budget lasts. */
    int BUFFERED_BYTES = 128 << 10;

    /** Returns this process's place in its job. */
    Job job();

    /** Returns the launcher. */
    ProcessManager processManager();

    /** Returns the settings that the session was opened with. */
    Settings settings();

    /** Returns a process of this job. Cheap, and contacts nobody. */
    Peer peer(int worldRank);

    /**
     * Sends in standard mode, and returns when the data may be changed.
     *
     * @throws DeviceException if it fails
     */
    void send(Peer to, int context, int source, int tag, int signature, Data data, long offset, long length);

    /** Does {@link #send} if that needs no waiting at all. Otherwise it does nothing, and returns false. */
    boolean trySend(Peer to, int context, int source, int tag, int signature, Data data, long offset, long length);

    /** Starts a send. A synchronous one ends only after a receive has matched it. */
    void startSend(
            Operation operation,
            Peer to,
            int context,
            int source,
            int tag,
            int signature,
            Data data,
            long offset,
            long length,
            boolean synchronous);

    /**
     * Starts a receive of at most {@code capacity} bytes.
     *
     * @param from the process that {@code source} stands for, whose death fails the receive; null for any source
     */
    void startReceive(
            Operation operation,
            @Nullable Peer from,
            int context,
            int source,
            int tag,
            Data data,
            long offset,
            long capacity);

    /** Does {@link #startReceive} and {@link #await}, faster. */
    void receive(
            Operation operation,
            @Nullable Peer from,
            int context,
            int source,
            int tag,
            Data data,
            long offset,
            long capacity);

    /**
     * Starts a probe, which ends when a matching message is there.
     *
     * @param claim whether to take the message out of matching, for {@link #startClaimed}
     */
    void startProbe(Operation operation, @Nullable Peer from, int context, int source, int tag, boolean claim);

    /** Makes progress and probes once. Returns true, with the operation done, if it found a message or failed. */
    boolean tryProbe(Operation operation, @Nullable Peer from, int context, int source, int tag, boolean claim);

    /** Starts to receive the message that {@code probe} claimed. */
    void startClaimed(Operation operation, Operation probe, Data data, long offset, long capacity);

    /**
     * Asks to cancel a send, a receive or a probe, which then ends, cancelled or not, whatever the peer's program does.
     * A send that is done but not reset becomes pending again while the receiver is asked.
     */
    void cancel(Operation operation);

    /** Ends an operation that the caller began with {@link Operations#begin}, and wakes the thread that awaits it. */
    void complete(Operation operation, @Nullable DeviceException failure);

    /** Makes progress until the operation is not pending. Call it even if it is done: it sends what was held back. */
    void await(Operation operation);

    /** Makes progress until one is done and returns its index, or -1 if all are idle or null. */
    int awaitAny(@Nullable Operation[] operations);

    /** Makes progress once, for a program that polls. Gives the processor away if such calls keep finding nothing. */
    void progress();

    /**
     * Waits for a few milliseconds at most, as for a message, until a peer on this host has written to shared memory.
     *
     * @return false if it is time to wait for a message instead
     */
    boolean linger(BooleanSupplier written);

    /** Reads the clock that the device's own waits go by, in nanoseconds. A simulation supplies its own. */
    long nowNs();

    /**
     * Shuts a context of this process. Its receives and probes, pending and later, fail with the reason. Its messages,
     * queued and later, are dropped, and senders that wait for a match fail with the reason's kind.
     */
    void revoke(int context, DeviceException reason);

    /** Drops the messages queued in a context and undoes {@link #revoke}, so that its number can be used again. */
    void recycle(int context);

    /**
     * Marks a context of this process as one in which every rank answers through continuations, and so even while it is
     * in {@link #close}. In any other context, a wait fails if only ranks that are closing could end it.
     */
    void markServed(int context);

    /** Says where to learn who could end a receive from any source. */
    void setSenders(Senders senders);

    /** Fails the pending any-source receives and probes of a context. */
    void failWildcards(int context, DeviceException reason);

    /** Calls the listener, as a continuation, for each peer that is found dead. */
    void onFailure(Consumer<Peer> listener);

    /**
     * Ends this rank's part in the job, because an error has cut short something that cannot be finished or undone. Every
     * call that is waiting or comes later throws, and the peers see this rank fail; all are told the cause. It allocates
     * nothing and does not throw, so it is safe with a full heap.
     */
    void fail(Throwable cause);

    /** Returns the routes to the peers. */
    Routes routes();

    /** Returns the means of reaching the memory of peers on this host. */
    SharedMemory sharedMemory();

    /** Returns the means of meeting processes outside the job. */
    ControlPlane control();

    /** Returns a picture of the session. */
    Snapshot snapshot();

    /**
     * Ends the session with the other ranks: waits for all to call it, finishes the transfers that have been matched
     * and closes every connection. Operations that are still pending fail. Calling it again does nothing.
     *
     * @param onPeerStalled run as a continuation, at most once, if a peer's wait is about to fail because this rank has
     *     finished
     */
    void close(Runnable onPeerStalled);
}
