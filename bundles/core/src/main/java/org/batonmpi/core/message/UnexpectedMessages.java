package org.batonmpi.core.message;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.batonmpi.core.match.UnexpectedQueue;
import org.batonmpi.core.progress.Gate;
import org.batonmpi.core.progress.Poller;
import org.batonmpi.core.progress.Progress;
import org.batonmpi.core.progress.Task;
import org.batonmpi.core.util.Allocator;
import org.batonmpi.core.util.Pool;
import org.batonmpi.core.wire.Envelope;
import org.batonmpi.core.wire.Packet;
import org.batonmpi.jit.DontInline;
import org.batonmpi.spi.Data;
import org.batonmpi.spi.device.Snapshot;

/** The messages that nothing has matched, their memory, and the fetching of announced ones when there is room. */
public final class UnexpectedMessages implements Task.Action {
    private final Gate gate;
    private final Poller poller;
    private final Task fetcher;
    private final UnexpectedBudget budget;
    private final UnexpectedQueue<Holder>[] queues;
    private final Pool<IncomingMessage> pool = new Pool<>(1 << 13);

    /** A bit for each queue that may hold a message to fetch. */
    private long fetchable;

    @SuppressWarnings("unchecked")
    public UnexpectedMessages(Progress progress, long budgetBytes, Allocator allocator) {
        gate = progress.gate();
        poller = progress.poller();
        fetcher = new Task(poller, this);
        budget = new UnexpectedBudget(budgetBytes, allocator);
        queues = (UnexpectedQueue<Holder>[]) new UnexpectedQueue<?>[PostedReceives.QUEUES];
        for (int i = 0; i < queues.length; i++) {
            queues[i] = new UnexpectedQueue<>();
        }
    }

    UnexpectedQueue<Holder> queue(long envelope) {
        return queues[PostedReceives.queueNumber(envelope)];
    }

    List<UnexpectedQueue<Holder>> queues() {
        return Arrays.asList(queues);
    }

    UnexpectedBudget budget() {
        return budget;
    }

    /** Queues a message. */
    void add(long envelope, long header, long id, long length, Holder holder) {
        queue(envelope).add(envelope, header, id, length, holder);
        if (Packet.isAnnounced(header, Packet.RTS_FETCHABLE)) {
            fetchable |= 1L << PostedReceives.queueNumber(envelope);
            scheduleFetch();
        }
    }

    /** Returns a row's message, which is made now if the row had none. */
    static IncomingMessage messageAt(UnexpectedQueue<Holder> queue, int row) {
        Holder holder = queue.holder(row);
        if (holder instanceof IncomingMessage message) {
            return message;
        }
        IncomingMessage made =
                holder.inbox().announced(queue.header(row), queue.envelope(row), queue.id(row), queue.length(row));
        queue.setHolder(row, made);
        return made;
    }

    /** Takes a message out of its queue. */
    static IncomingMessage take(UnexpectedQueue<Holder> queue, int row) {
        IncomingMessage message = messageAt(queue, row);
        queue.remove(row);
        return message;
    }

    IncomingMessage newMessage(Inbox inbox) {
        IncomingMessage spare = pool.take();
        return spare != null ? spare : new IncomingMessage(inbox);
    }

    /** Gives a message a buffer from the budget, for its bytes to go to. */
    @DontInline
    void buffer(IncomingMessage message) {
        Data buffer = budget.take(message.length);
        message.buffer = buffer;
        message.setTarget(buffer, 0, message.length, false);
    }

    /** Learns that no more of a fetched message will arrive. */
    void onFetched() {
        budget.onFetchEnded();
        scheduleFetch();
    }

    @DontInline
    void recycle(IncomingMessage message) {
        if (message.buffer != null) {
            budget.give(message.buffer, message.length);
            message.buffer = null;
            scheduleFetch();
        }
        message.receive = null;
        message.release();
        pool.give(message);
    }

    /** Fetching waits for an idle poll, since a busy program is likely to post the receive in a moment. */
    private void scheduleFetch() {
        if (fetchable != 0 && budget.hasRoom()) {
            poller.scheduleWhenIdle(fetcher);
        }
    }

    /** Takes in announced standard sends, so that their senders need no posted receive. */
    @Override
    public boolean run() {
        while (fetchable != 0 && budget.hasRoom() && gate.hasReserve()) {
            UnexpectedQueue<Holder> queue = queues[Long.numberOfTrailingZeros(fetchable)];
            int row = queue.nextUnvisited();
            if (row < 0) {
                fetchable &= fetchable - 1;
            } else if (Packet.isAnnounced(queue.header(row), Packet.RTS_FETCHABLE)) {
                IncomingMessage message = messageAt(queue, row);
                message.inbox.fetch(message);
                poller.countWork();
            }
        }
        scheduleFetch();
        return true;
    }

    /** Tells whether the heap can take more messages. */
    boolean hasReserve() {
        return gate.hasReserve();
    }

    /** Describes the oldest of each context for people. */
    public List<Snapshot.Entry> describe(int limit) {
        List<Snapshot.Entry> entries = new ArrayList<>();
        for (UnexpectedQueue<Holder> queue : queues) {
            for (int row = queue.next(-1); row >= 0 && entries.size() < limit; row = queue.next(row)) {
                Holder holder = queue.holder(row);
                entries.add(new Snapshot.Entry(
                        holder instanceof IncomingMessage message && message.buffer != null
                                ? "message"
                                : "announced message",
                        holder.inbox().peer().id(),
                        Envelope.context(queue.envelope(row)),
                        Packet.source(queue.header(row)),
                        Envelope.tag(queue.envelope(row)),
                        queue.length(row)));
            }
        }
        return entries;
    }

    /** Adds its counters. */
    public void count(Map<String, Long> counters) {
        long size = 0;
        for (UnexpectedQueue<Holder> queue : queues) {
            size += queue.size();
        }
        counters.put("unexpected", size);
        budget.count(counters);
    }
}
