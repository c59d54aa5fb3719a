package org.batonmpi.pmi;

import java.io.IOException;
import org.batonmpi.pmi.wire.PmiMessageReader;

/** The byte stream to a PMI-1 launcher. An interrupt of the calling thread never breaks it. */
interface LauncherStream extends PmiMessageReader.Source {
    /** Writes all the bytes. */
    void write(byte[] bytes) throws IOException;
}
