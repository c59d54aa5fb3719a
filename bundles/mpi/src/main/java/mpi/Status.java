package mpi;

import org.batonmpi.jit.DontInline;
import org.batonmpi.mpi.data.Type;
import org.batonmpi.mpi.error.ErrorClass;
import org.batonmpi.mpi.message.ObjectCount;
import org.batonmpi.mpi.standard.Constants;
import org.batonmpi.spi.device.Device;
import org.batonmpi.spi.device.Operation;
import org.batonmpi.spi.device.Operations;

/** What a receive, a probe or a file access found. The public fields are the mpiJava dialect's. */
public final class Status extends Operation implements Freeable {
    /** The sender's rank. */
    public int source = Device.ANY;

    /** The message's tag. */
    public int tag = Device.ANY;

    /** The request's place in the array that a call completed it from. */
    public int index;

    /** The number of items that the mpiJava dialect's {@code Recv} or {@code Sendrecv} received. */
    public int count;

    /** Makes the empty status: any source, any tag and no data. */
    public Status() {}

    static Status ofBytes(long bytes) {
        Status status = new Status();
        status.setLength(bytes);
        return status;
    }

    /** Returns a copy of an operation's result. */
    static Status of(Operation done, int index) {
        return new Status().copy(done, index);
    }

    /** Takes on an operation's result. */
    Status copy(Operation done, int place) {
        setLength(Operations.length(done));
        source = Operations.source(done);
        tag = Operations.tag(done);
        index = place;
        Operations.setCancelled(this, Operations.isCancelled(done));
        return this;
    }

    /** Shows the result of the operation that this status itself was. */
    Status publish() {
        source = Operations.source(this);
        tag = Operations.tag(this);
        return this;
    }

    /** Fills in {@link #count}. */
    Status counted(Datatype type) {
        count = Get_count(type);
        return this;
    }

    /** Returns the sender's rank. */
    public int getSource() {
        return source;
    }

    /** Returns the message's tag. */
    public int getTag() {
        return tag;
    }

    /** Returns the request's place in the array that a call completed it from. */
    public int getIndex() {
        return index;
    }

    /** Returns {@code MPI.SUCCESS}: a call that fails throws, and returns no status. */
    public int getError() {
        return ErrorClass.SUCCESS;
    }

    /**
     * Returns the size of the message, or of the file access, in items.
     *
     * @param datatype the datatype of one item
     * @return the number of items, or {@code MPI.UNDEFINED} if that is not a whole number or exceeds an int
     * @throws MPIException {@code ERR_TYPE} if the datatype is null, freed or not committed
     */
    public int getCount(Datatype datatype) {
        try {
            return Get_count(datatype);
        } catch (RuntimeException e) {
            throw MPI.raise(e);
        }
    }

    /** Does {@link #getCount} for counts that may exceed an int. */
    public long getCountX(Datatype datatype) {
        try {
            return items(datatype);
        } catch (RuntimeException e) {
            throw MPI.raise(e);
        }
    }

    /**
     * Returns the size of the message in primitive elements, which also counts those of an incomplete item.
     *
     * @param datatype the datatype of one item
     * @return the number of elements, or {@code MPI.UNDEFINED} if that is not a whole number or exceeds an int
     * @throws MPIException {@code ERR_TYPE} if the datatype is null, freed or not committed
     */
    public int getElements(Datatype datatype) {
        try {
            return Get_elements(datatype);
        } catch (RuntimeException e) {
            throw MPI.raise(e);
        }
    }

    /** Does {@link #getElements} for counts that may exceed an int. */
    public Count getElementsX(Datatype datatype) {
        try {
            return new Count(elements(datatype));
        } catch (RuntimeException e) {
            throw MPI.raise(e);
        }
    }

    /**
     * Makes the status describe a message of a given size.
     *
     * @param datatype the datatype of one item
     * @param count the number of primitive elements, not of items
     * @throws MPIException {@code ERR_COUNT} if the count is negative; {@code ERR_TYPE} if the datatype is null, freed
     *     or not committed
     */
    public void setElements(Datatype datatype, int count) {
        setElementsX(datatype, new Count(count));
    }

    /** Does {@link #setElements} for counts that may exceed an int. */
    public void setElementsX(Datatype datatype, Count count) {
        try {
            if (count.getCount() < 0) {
                throw new MPIException(ErrorClass.COUNT, "the count is negative: " + count.getCount());
            }
            setLength(Datatype.use(datatype).bytesOfElements(count.getCount()));
        } catch (RuntimeException e) {
            throw MPI.raise(e);
        }
    }

    /**
     * Tells the outcome of {@link Request#cancel}.
     *
     * @return true if the operation was withdrawn, and so moved no data
     */
    public boolean isCancelled() {
        return Operations.isCancelled(this);
    }

    /** Sets what {@link #isCancelled} answers. */
    public void setCancelled(boolean flag) {
        Operations.setCancelled(this, flag);
    }

    /** The mpiJava form of {@link #getCount}. */
    public int Get_count(Datatype datatype) {
        return narrow(items(datatype));
    }

    /** The mpiJava form of {@link #getElements}. */
    public int Get_elements(Datatype datatype) {
        return narrow(elements(datatype));
    }

    /** The mpiJava form of {@link #isCancelled}. */
    public boolean Test_cancelled() {
        return isCancelled();
    }

    /** Does nothing: a status holds no resource. */
    @Override
    public void free() {}

    @DontInline
    private long items(Datatype datatype) {
        Type type = Datatype.use(datatype);
        return defined(type.countOf(size(type)));
    }

    private long elements(Datatype datatype) {
        Type type = Datatype.use(datatype);
        return defined(type.elementsOf(size(type)));
    }

    private long size(Type type) {
        return type.isObject() ? ObjectCount.of(Operations.length(this)) : Operations.length(this);
    }

    private void setLength(long bytes) {
        Operations.setResult(this, source, tag, bytes);
    }

    private static long defined(long number) {
        return number < 0 ? Constants.UNDEFINED : number;
    }

    private static int narrow(long number) {
        return number > Integer.MAX_VALUE ? Constants.UNDEFINED : (int) number;
    }
}
