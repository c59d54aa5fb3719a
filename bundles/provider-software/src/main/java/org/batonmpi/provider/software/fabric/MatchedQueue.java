package org.batonmpi.provider.software.fabric;

import java.lang.foreign.MemorySegment;
import org.batonmpi.provider.fabric.ChannelListener;
import org.batonmpi.provider.software.match.MatchList;
import org.batonmpi.provider.software.match.Matchable;
import org.batonmpi.spi.Data;
import org.batonmpi.spi.netmod.MatchBits;
import org.batonmpi.spi.netmod.Offload;

/** The receives lent to a fabric. Each message is matched as it is delivered, so none can overtake another. */
final class MatchedQueue implements Offload {
    private static final class LentReceive extends Matchable<LentReceive> {
        final int loan;
        Data data = Data.EMPTY;
        long offset;
        long capacity;

        LentReceive(int loan) {
            this.loan = loan;
        }
    }

    private final MatchList<LentReceive> list = new MatchList<>();
    private final LentReceive[] byLoan = new LentReceive[MAX_LOANS];

    MatchedQueue() {
        for (int loan = 0; loan < MAX_LOANS; loan++) {
            byLoan[loan] = new LentReceive(loan);
        }
    }

    @Override
    public boolean tryLend(int loan, int context, int source, int tag, Data data, long offset, long capacity) {
        if (!MatchBits.fit(context, source)) {
            return false;
        }
        LentReceive posted = byLoan[loan];
        posted.matchOn(
                Matchable.ANY_SOURCE, MatchBits.ofReceive(context, source, tag), MatchBits.ignoredBy(source, tag));
        posted.data = data;
        posted.offset = offset;
        posted.capacity = capacity;
        list.append(posted);
        return true;
    }

    @Override
    public boolean withdraw(int loan) {
        byLoan[loan].data = Data.EMPTY;
        return list.unlink(byLoan[loan]);
    }

    /** Places a message and tells the listener, if a lent receive accepts it. */
    boolean tryLand(ChannelListener to, long header, long envelope, MemorySegment payload, long offset, int length) {
        LentReceive posted = MatchBits.canLand(header, envelope, length)
                ? list.take(Matchable.ANY_SOURCE, MatchBits.ofMessage(header, envelope), 0)
                : null;
        if (posted == null) {
            return false;
        }
        long bytes = Math.min(length, posted.capacity);
        if (bytes > 0) {
            posted.data.copyFrom(posted.offset, payload, offset, bytes);
        }
        posted.data = Data.EMPTY;
        to.onMatched(posted.loan, header, envelope, length);
        return true;
    }

    boolean isEmpty() {
        return list.size() == 0;
    }
}
