package org.batonmpi.mpi.collective;

import mpi.MPIException;
import org.batonmpi.mpi.data.TypeCodes;
import org.batonmpi.mpi.error.ErrorClass;
import org.batonmpi.spi.device.Operation;
import org.batonmpi.spi.device.Operations;

/** The errors for ranks that disagree about a collective. */
public final class Mismatches {
    private Mismatches() {}

    /** Throws if a message that has been received, in a call without a datatype, belongs to another call. */
    public static void checkCall(int rank, int own, Operation received) {
        if (Operations.signature(received) != own) {
            throw ofCalls(rank, own, Operations.source(received), Operations.signature(received));
        }
    }

    /** Returns the error for two ranks that are in different calls, which the signatures tell. */
    static MPIException ofCalls(int rank, int own, int peer, int theirs) {
        return new MPIException(
                ErrorClass.NOT_SAME,
                "the ranks are in different collectives: rank " + rank + " called " + CollectiveKind.nameOf(own)
                        + ", but rank " + peer + " called " + CollectiveKind.nameOf(theirs));
    }

    /** Returns the error for two ranks of which one has made more collective calls than the other. */
    static MPIException ofOrder(int rank, int own, int peer, int theirs) {
        return new MPIException(
                ErrorClass.NOT_SAME,
                "the ranks are in different collectives: rank " + rank + " called " + CollectiveKind.nameOf(own)
                        + " and rank "
                        + peer + " called " + CollectiveKind.nameOf(theirs)
                        + ", but one of them made a collective call before it that the other did not");
    }

    static MPIException ofTypes(int signature, int sender, int sent, int receiver, int expected) {
        return new MPIException(
                ErrorClass.TYPE,
                "in " + CollectiveKind.nameOf(signature) + ", rank " + sender + " sent "
                        + TypeCodes.describe(sent, expected) + ", but rank " + receiver + " receives "
                        + TypeCodes.describe(expected));
    }
}
