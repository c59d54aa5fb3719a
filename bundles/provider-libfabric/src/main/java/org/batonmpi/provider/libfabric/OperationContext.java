package org.batonmpi.provider.libfabric;

import java.lang.foreign.Arena;
import org.batonmpi.fabric.port.WorkRequest;
import org.batonmpi.posix.library.Native;
import org.jspecify.annotations.Nullable;

/**
 * The context of an operation, which the provider owns until the operation completes.
 *
 * <pre>
 *  0  struct fi_context2
 * 64  the context's number
 * 72  the memory descriptors of a receive in three parts
 * </pre>
 */
final class OperationContext {
    final long context;

    /** Whose it is; null for a context that receives messages. */
    final @Nullable WorkRequest workRequest;

    /** Where its messages lie, and the registration of that, which lasts. */
    long buffer;

    long bufferRegistration;

    /** Whether the provider has it as a tagged receive. */
    boolean receiving;

    OperationContext(Arena arena, int number, @Nullable WorkRequest workRequest) {
        this.workRequest = workRequest;
        context = arena.allocate(Ofi.CONTEXT_BYTES + 4 * Long.BYTES, Long.BYTES).address();
        Native.setInteger(context + Ofi.CONTEXT_BYTES, number);
    }

    static int numberOf(long context) {
        return Native.integer(context + Ofi.CONTEXT_BYTES);
    }

    /** Returns the descriptors of a receive whose payload lies between two parts of the buffer. */
    long describeParts(long payloadRegistration) {
        long descriptors = context + Ofi.CONTEXT_BYTES + Long.BYTES;
        Native.setWord(descriptors, Domain.descriptor(bufferRegistration));
        Native.setWord(descriptors + 8, Domain.descriptor(payloadRegistration));
        Native.setWord(descriptors + 16, Domain.descriptor(bufferRegistration));
        return descriptors;
    }
}
