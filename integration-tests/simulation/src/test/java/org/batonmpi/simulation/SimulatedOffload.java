package org.batonmpi.simulation;

import static org.junit.jupiter.api.Assertions.assertTrue;

import java.lang.foreign.MemorySegment;
import java.util.ArrayList;
import java.util.List;
import org.batonmpi.spi.Data;
import org.batonmpi.spi.device.Device;
import org.batonmpi.spi.netmod.MatchBits;
import org.batonmpi.spi.netmod.Offload;

/** A simulated network card's lent receives. It fills them when packets arrive, which the core hears of only later. */
final class SimulatedOffload implements Offload {
    record Lent(int loan, int context, int source, int tag, Data data, long offset, long capacity) {
        boolean accepts(long header, long envelope) {
            return MatchBits.beginsMessage(header)
                    && ((MatchBits.ofMessage(header, envelope) ^ MatchBits.ofReceive(context, source, tag))
                                    & ~MatchBits.ignoredBy(source, tag))
                            == 0;
        }
    }

    private final Simulation simulation;
    private final List<Lent> list = new ArrayList<>();

    SimulatedOffload(Simulation simulation) {
        this.simulation = simulation;
    }

    @Override
    public boolean tryLend(int loan, int context, int source, int tag, Data data, long offset, long capacity) {
        assertTrue(data.segment() != null, "lent memory that is not contiguous");
        assertTrue(list.stream().noneMatch(lent -> lent.loan() == loan), "a loan's number was used twice");
        return !simulation.oneIn(16) && list.add(new Lent(loan, context, source, tag, data, offset, capacity));
    }

    @Override
    public boolean withdraw(int loan) {
        return list.removeIf(lent -> lent.loan() == loan);
    }

    /** Returns the receive that a packet may land in, if it overtakes nothing. */
    Lent find(long header, long envelope, int length) {
        if (!MatchBits.isWhole(header, length) || simulation.oneIn(16)) {
            return null;
        }
        return list.stream()
                .filter(lent -> lent.accepts(header, envelope))
                .findFirst()
                .orElse(null);
    }

    void land(Lent lent, byte[] bytes) {
        list.remove(lent);
        lent.data().copyFrom(lent.offset(), MemorySegment.ofArray(bytes), 0, Math.min(bytes.length, lent.capacity()));
        simulation.count("any-source receives filled by a card", lent.source() == Device.ANY ? 1 : 0);
    }
}
