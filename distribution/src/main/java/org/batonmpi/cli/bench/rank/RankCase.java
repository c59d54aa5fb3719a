package org.batonmpi.cli.bench.rank;

import java.util.Locale;

/** One case as a rank sees it. As an argument it is {@code name:size:buffer:netmod}. */
record RankCase(
        String name, long size, BufferKind kind, String netmod, Dialect calls, Toucher toucher, int rank, int ranks) {
    static RankCase parse(String argument) {
        String[] parts = argument.split(":");
        BufferKind kind = BufferKind.valueOf(parts[2].toUpperCase(Locale.ROOT));
        Dialect calls = Dialect.of(kind);
        return new RankCase(
                parts[0], Long.parseLong(parts[1]), kind, parts[3], calls, new Toucher(), calls.rank(), calls.ranks());
    }

    /** Returns the other rank of two. */
    int peer() {
        return 1 - rank;
    }

    MessageBuffer block() {
        return MessageBuffer.of(kind, size);
    }

    void barrier() {
        calls.max(0);
    }
}
