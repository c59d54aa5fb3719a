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
    private final Memory memory;
    private final MatchingCard card;
    private final List<CableEnd> ends = new ArrayList<>();

    Panel(Rank rank) {
        world = rank.world;
        memory = rank.memory;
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
        ends.getLast().memory = memory;
        return ends.getLast();
    }

    @Override
    public int poll() {
        if (!world.healed && world.oneIn(2000) && ends.stream().noneMatch(CableEnd::owesReport)) {
            if (world.oneIn(2)) {
                throw new IllegalStateException("a simulated defect");
            }
            world.count("netmods out of memory", 1);
            throw new OutOfMemoryError("a simulated netmod");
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
