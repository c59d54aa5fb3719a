package org.batonmpi.cli.bench.rank;

import mpi.Datatype;
import mpi.File;
import mpi.MPI;

/** A collective write to a file in the working directory, in which the ranks' pieces of 1 KiB alternate. */
final class FileWriteKernel {
    private static final int PIECE_BYTES = 1024;

    private FileWriteKernel() {}

    static Kernel kernel(RankCase rankCase) {
        MessageBuffer out = rankCase.block();
        MessageBuffer in = rankCase.block();
        File file = new File(MPI.COMM_WORLD, "written.bin", MPI.MODE_CREATE | MPI.MODE_RDWR | MPI.MODE_DELETE_ON_CLOSE);
        Datatype piece = Datatype.createContiguous(PIECE_BYTES / Double.BYTES, MPI.DOUBLE);
        Datatype spread = Datatype.createResized(piece, 0, rankCase.ranks() * PIECE_BYTES);
        spread.commit();
        file.setView((long) rankCase.rank() * PIECE_BYTES, MPI.DOUBLE, spread, "native");
        Runnable step = () -> {
            rankCase.toucher().write(out);
            file.writeAtAll(0, out.buffer(), out.count(), out.type());
        };
        return Kernel.of(out, in, 1, i -> Kernel.pattern(rankCase.rank(), i), step)
                .readingBack(() -> file.readAtAll(0, in.buffer(), in.count(), in.type()))
                .closing(file::close);
    }
}
