package org.batonmpi.simulation;

import java.util.ArrayList;
import java.util.List;
import org.batonmpi.spi.Line;
import org.batonmpi.spi.netmod.Connection;
import org.batonmpi.spi.netmod.Endpoint;
import org.batonmpi.spi.netmod.Remote;

/** A simulated endpoint: the cable ends of one netmod in one rank. */
final class Panel implements Endpoint {
    private final World world;
    private final MatchingCard card;
    private final List<CableEnd> ends = new ArrayList<>();

    Panel(World world) {
        this.world = world;
        card = new MatchingCard(world);
    }

    @Override
    public byte[] card() {
        return new byte[1];
    }

    @Override
    public int cost(Remote peer) {
        return 1;
    }

    @Override
    public Connection connect(Remote peer, Line line) {
        ends.add(((Plug) line).end);
        ends.getLast().card = card;
        return ends.getLast();
    }

    @Override
    public int poll() {
        if (!world.healed && world.oneIn(2000) && ends.stream().noneMatch(CableEnd::owesReport)) {
            throw new IllegalStateException("a simulated defect");
        }
        ends.removeIf(end -> end.closed);
        int work = 0;
        for (CableEnd end : List.copyOf(ends)) {
            work += end.poll();
        }
        return work;
    }

    @Override
    public long arm() {
        return 0;
    }

    @Override
    public void close() {}
}
