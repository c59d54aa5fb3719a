package org.batonmpi.pmi;

import java.io.IOException;
import org.batonmpi.posix.inherited.InheritedSocket;

/** The socket that Hydra and Slurm leave open as {@code PMI_FD}. */
final class InheritedStream implements LauncherStream {
    private final int descriptor;

    InheritedStream(int descriptor) {
        this.descriptor = descriptor;
    }

    @Override
    public int read(byte[] into) throws IOException {
        return InheritedSocket.read(descriptor, into);
    }

    @Override
    public void write(byte[] bytes) throws IOException {
        InheritedSocket.write(descriptor, bytes);
    }
}
