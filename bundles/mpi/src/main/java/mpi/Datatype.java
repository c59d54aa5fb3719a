package mpi;

import org.batonmpi.jit.DontInline;
import org.batonmpi.mpi.comm.Attributes;
import org.batonmpi.mpi.data.ElementKind;
import org.batonmpi.mpi.data.Slices;
import org.batonmpi.mpi.data.Type;
import org.batonmpi.mpi.data.TypeBuilder;
import org.batonmpi.mpi.error.ErrorClass;
import org.batonmpi.mpi.op.Builtin;
import org.batonmpi.mpi.op.Reduction;
import org.jspecify.annotations.Nullable;

/**
 * Says which elements of a buffer make up one item of a message.
 *
 * <p>In Open MPI's dialect sizes and extents are in base elements, which for a struct or a pair are bytes; the H forms,
 * {@link #createStruct} and {@link #createResized} take bytes; and a new type must be committed before it is sent. In
 * the mpiJava dialect everything is in elements, and committing is optional.
 *
 * <p>The <em>base element</em> is the primitive that a type is made of, such as {@code double}. No call here
 * communicates, and a bad argument always throws, whatever the error handler.
 */
public final class Datatype implements Freeable, Cloneable {
    private static final int ORDER_C = 0;
    private static final int ORDER_FORTRAN = 1;

    /** The predefined operations that it has been used with. */
    final @Nullable Reduction[] reductions = new Reduction[Builtin.NO_OP.ordinal() + 1];

    private final boolean predefined;
    private @Nullable Type type;
    private @Nullable Type committed;
    private @Nullable Attributes attributes;
    private volatile @Nullable String name;

    /** Makes a predefined one. */
    Datatype(@Nullable Type type) {
        this(type, true, true);
    }

    private Datatype(@Nullable Type type, boolean committed, boolean predefined) {
        this.type = type;
        this.committed = committed ? type : null;
        this.predefined = predefined;
    }

    static Datatype derived(Type type, boolean committed) {
        return new Datatype(type, committed, false);
    }

    /** Returns the type for communication. */
    static Type use(@Nullable Datatype datatype) {
        Type ready = datatype == null ? null : datatype.committed;
        if (ready == null) {
            throw uncommitted(datatype);
        }
        return ready;
    }

    @DontInline
    private static MPIException uncommitted(@Nullable Datatype datatype) {
        return new MPIException(ErrorClass.TYPE, of(datatype) + " has not been committed");
    }

    static Type[] use(Datatype[] datatypes) {
        Type[] types = new Type[datatypes.length];
        for (int i = 0; i < types.length; i++) {
            types[i] = use(datatypes[i]);
        }
        return types;
    }

    /** Returns the type for communication, or null where it may not matter that there is none. */
    static @Nullable Type orNull(@Nullable Datatype datatype) {
        return datatype == null ? null : datatype.committed;
    }

    /** Returns the type, committed or not. */
    static Type of(@Nullable Datatype datatype) {
        Type type = datatype == null ? null : datatype.type;
        if (type == null) {
            throw new MPIException(ErrorClass.TYPE, "the datatype is null or has been freed");
        }
        return type;
    }

    private Type live() {
        MPI.check();
        return of(this);
    }

    private static int in(ElementKind unit, long bytes) {
        long elements = bytes / unit.bytes();
        if (elements != (int) elements) {
            throw new MPIException(ErrorClass.COUNT, elements + " elements are more than an int can tell");
        }
        return (int) elements;
    }

    /**
     * Returns where an item begins, relative to its place in the buffer.
     *
     * @return the lower bound, in base elements
     * @throws MPIException {@code ERR_TYPE} if it has been freed; {@code ERR_COUNT} if the result exceeds an int
     */
    public int getLb() throws MPIException {
        return in(live().base(), of(this).lb());
    }

    /**
     * Returns the distance from one item to the next in a buffer.
     *
     * @return the extent, in base elements
     * @throws MPIException {@code ERR_TYPE} if it has been freed; {@code ERR_COUNT} if the result exceeds an int
     */
    public int getExtent() throws MPIException {
        return in(live().base(), of(this).extent());
    }

    /**
     * Returns where an item's lowest element lies, whatever bounds were set.
     *
     * @return the displacement, in base elements
     * @throws MPIException {@code ERR_TYPE} if it has been freed; {@code ERR_COUNT} if the result exceeds an int
     */
    public int getTrueLb() throws MPIException {
        return in(live().base(), of(this).trueLb());
    }

    /**
     * Returns the distance that an item's data spans, whatever bounds were set.
     *
     * @return the distance, in base elements
     * @throws MPIException {@code ERR_TYPE} if it has been freed; {@code ERR_COUNT} if the result exceeds an int
     */
    public int getTrueExtent() throws MPIException {
        return in(live().base(), of(this).trueExtent());
    }

    /**
     * Returns how much data an item has, without its gaps.
     *
     * @return the size, in base elements
     * @throws MPIException {@code ERR_TYPE} if it has been freed; {@code ERR_COUNT} if the result exceeds an int
     */
    public int getSize() throws MPIException {
        return in(live().base(), of(this).size());
    }

    /**
     * Makes the datatype usable in communication. Committing it again does no harm.
     *
     * @throws MPIException {@code ERR_TYPE} if it has been freed
     */
    public void commit() throws MPIException {
        committed = live();
        Slices.onCommit(committed);
    }

    /**
     * Makes the datatype null. Operations that are under way, and types derived from it, are not affected.
     *
     * @throws MPIException {@code ERR_TYPE} if it is predefined or has been freed already
     */
    @Override
    public void free() throws MPIException {
        Type freed = live();
        if (predefined) {
            throw new MPIException(ErrorClass.TYPE, freed + " is predefined and cannot be freed");
        }
        type = null;
        committed = null;
    }

    /** Tells whether it is {@link MPI#DATATYPE_NULL} or has been freed. */
    public boolean isNull() {
        return type == null;
    }

    /** Does the same as {@link #dup}. */
    @Override
    public Datatype clone() {
        return dup();
    }

    /**
     * Copies the datatype with its attributes.
     *
     * @return the copy, which is committed if this one is
     * @throws MPIException {@code ERR_TYPE} if it has been freed
     */
    public Datatype dup() throws MPIException {
        Datatype copy = derived(live(), committed != null);
        attributes().copyTo(copy.attributes());
        return copy;
    }

    /**
     * Makes a datatype of several items in a row.
     *
     * @param count the number of items
     * @param oldType the datatype of the items, which need not be committed
     * @return the new datatype, which is not yet committed
     * @throws MPIException {@code ERR_COUNT} for a negative count or length; {@code ERR_TYPE} if a datatype is null or
     *     has been freed
     */
    public static Datatype createContiguous(int count, Datatype oldType) throws MPIException {
        return createHVector(1, count, 0, oldType);
    }

    /**
     * Makes a datatype of equal blocks at equal distances, such as a column of a matrix.
     *
     * @param count the number of blocks
     * @param blockLength the number of items of {@code oldType} in each block
     * @param stride the distance from the start of one block to the start of the next, in items
     * @param oldType the datatype of the items, which need not be committed
     * @return the new datatype, which is not yet committed
     * @throws MPIException {@code ERR_COUNT} for a negative count or length; {@code ERR_TYPE} if a datatype is null or
     *     has been freed
     */
    public static Datatype createVector(int count, int blockLength, int stride, Datatype oldType) throws MPIException {
        return vector(count, blockLength, stride, of(oldType).extent(), oldType);
    }

    /**
     * Does {@link #createVector} with a stride in bytes.
     *
     * @param count the number of blocks
     * @param blockLength the number of items of {@code oldType} in each block
     * @param stride the distance from the start of one block to the start of the next, in bytes
     * @param oldType the datatype of the items, which need not be committed
     * @return the new datatype, which is not yet committed
     * @throws MPIException {@code ERR_COUNT} for a negative count or length; {@code ERR_TYPE} if a datatype is null or
     *     has been freed
     */
    public static Datatype createHVector(int count, int blockLength, int stride, Datatype oldType) throws MPIException {
        return vector(count, blockLength, stride, 1, oldType);
    }

    /**
     * Makes a datatype of blocks of any lengths at any places.
     *
     * @param blockLengths the number of items in each block
     * @param displacements where each block starts, in items
     * @param oldType the datatype of the items, which need not be committed
     * @return the new datatype, which is not yet committed
     * @throws MPIException {@code ERR_ARG} if there are fewer displacements than blocks; {@code ERR_COUNT} for a
     *     negative count or length; {@code ERR_TYPE} if a datatype is null or has been freed
     */
    public static Datatype createIndexed(int[] blockLengths, int[] displacements, Datatype oldType)
            throws MPIException {
        return indexed(blockLengths, displacements, of(oldType).extent(), oldType);
    }

    /**
     * Does {@link #createIndexed} with displacements in bytes.
     *
     * @param blockLengths the number of items in each block
     * @param displacements where each block starts, in bytes
     * @param oldType the datatype of the items, which need not be committed
     * @return the new datatype, which is not yet committed
     * @throws MPIException {@code ERR_ARG} if there are fewer displacements than blocks; {@code ERR_COUNT} for a
     *     negative count or length; {@code ERR_TYPE} if a datatype is null or has been freed
     */
    public static Datatype createHIndexed(int[] blockLengths, int[] displacements, Datatype oldType)
            throws MPIException {
        return indexed(blockLengths, displacements, 1, oldType);
    }

    /**
     * Makes a datatype of blocks that may differ in type. Its base element is the byte.
     *
     * @param blockLengths the number of items in each block
     * @param displacements where each block starts, in bytes
     * @param types the datatype of each block's items
     * @return the new datatype, which is not yet committed
     * @throws MPIException {@code ERR_ARG} if there are fewer displacements or types than blocks; {@code ERR_TYPE} if
     *     it mixes {@code MPI.OBJECT} with primitive types; {@code ERR_COUNT} for a negative count or length;
     *     {@code ERR_TYPE} if a datatype is null or has been freed
     */
    public static Datatype createStruct(int[] blockLengths, int[] displacements, Datatype[] types) throws MPIException {
        return struct(blockLengths, displacements, types, ElementKind.BYTE);
    }

    /**
     * Makes a datatype with the same data and other bounds, which changes where the next item starts.
     *
     * @param oldType the datatype of the items, which need not be committed
     * @param lb the new lower bound, in bytes
     * @param extent the new distance from one item to the next, in bytes
     * @return the new datatype, which is not yet committed
     * @throws MPIException {@code ERR_TYPE} if the old type is null or has been freed
     */
    public static Datatype createResized(Datatype oldType, int lb, int extent) throws MPIException {
        MPI.check();
        return derived(TypeBuilder.resized(of(oldType), lb, extent), false);
    }

    /**
     * Makes a datatype that selects a block of an array of several dimensions. Its extent is that of the whole array.
     *
     * @param sizes the length of the whole array in each dimension, in items
     * @param subsizes the length of the block in each dimension, in items
     * @param starts the block's first index in each dimension, from 0 up
     * @param order {@link MPI#ORDER_C} if the last index runs fastest, or {@link MPI#ORDER_FORTRAN} if the first does
     * @param oldType the datatype of the items, which need not be committed
     * @return the new datatype, which is not yet committed
     * @throws MPIException {@code ERR_ARG} if the arrays differ in length, the block does not fit, or the order is
     *     unknown; {@code ERR_TYPE} if the old type is null or has been freed
     */
    public static Datatype createSubarray(int[] sizes, int[] subsizes, int[] starts, int order, Datatype oldType)
            throws MPIException {
        MPI.check();
        if (order != ORDER_C && order != ORDER_FORTRAN) {
            throw new MPIException(ErrorClass.ARG, order + " is neither MPI.ORDER_C nor MPI.ORDER_FORTRAN");
        }
        return derived(TypeBuilder.subarray(sizes, subsizes, starts, order == ORDER_C, of(oldType)), false);
    }

    private static Datatype vector(int count, int blockLength, int stride, long unitBytes, Datatype oldType) {
        MPI.check();
        return derived(
                TypeBuilder.vector(count, blockLength, TypeBuilder.scale(stride, unitBytes), of(oldType)), false);
    }

    private static Datatype indexed(int[] blockLengths, int[] displacements, long unitBytes, Datatype oldType) {
        checkLengths(blockLengths, displacements.length, "displacements");
        Type old = of(oldType);
        TypeBuilder builder = new TypeBuilder().add(0, 0, old);
        for (int i = 0; i < blockLengths.length; i++) {
            builder.add(TypeBuilder.scale(displacements[i], unitBytes), blockLengths[i], old);
        }
        return derived(builder.build(old.base()), false);
    }

    private static Datatype struct(int[] blockLengths, int[] displacements, Datatype[] types, ElementKind unit) {
        checkLengths(blockLengths, displacements.length, "displacements");
        checkLengths(blockLengths, types.length, "datatypes");
        TypeBuilder builder = new TypeBuilder();
        for (int i = 0; i < blockLengths.length; i++) {
            builder.add((long) displacements[i] * unit.bytes(), blockLengths[i], of(types[i]));
        }
        return derived(builder.build(unit), false);
    }

    private static void checkLengths(int[] blockLengths, int others, String what) {
        MPI.check();
        if (others < blockLengths.length) {
            throw new MPIException(ErrorClass.ARG, blockLengths.length + " blocks have only " + others + " " + what);
        }
    }

    /** Gives it a name, for this process only. */
    public void setName(String name) throws MPIException {
        live();
        this.name = name;
    }

    /** Returns its name: at first empty, or a predefined type's own, such as {@code MPI_INT}. */
    public String getName() throws MPIException {
        String given = name;
        Type named = live();
        return given != null ? given : predefined ? named.toString().replace('.', '_') : "";
    }

    /** Returns a new key for attributes. */
    public static int createKeyval() throws MPIException {
        MPI.check();
        return Attributes.createKey();
    }

    /** Gives a key back. */
    public static void freeKeyval(int keyval) throws MPIException {
        MPI.check();
        Attributes.freeKey(keyval);
    }

    /** Stores a serialised copy of the value under the key. */
    public void setAttr(int keyval, Object value) throws MPIException {
        attributes().set(keyval, value);
    }

    /** Returns a copy of the value under the key, or null. */
    public @Nullable Object getAttr(int keyval) throws MPIException {
        return attributes().get(keyval);
    }

    /** Removes the value under the key. */
    public void deleteAttr(int keyval) throws MPIException {
        attributes().delete(keyval);
    }

    private Attributes attributes() {
        live();
        synchronized (reductions) {
            if (attributes == null) {
                attributes = new Attributes();
            }
            return attributes;
        }
    }

    /** Returns the distance from one item to the next, in elements. */
    public int Extent() throws MPIException {
        return in(live().unit(), of(this).extent());
    }

    /** Returns how many elements an item has. */
    public int Size() throws MPIException {
        return in(live().unit(), of(this).size());
    }

    /** Returns the lower bound, in elements. */
    public int Lb() throws MPIException {
        return in(live().unit(), of(this).lb());
    }

    /** Returns the upper bound, in elements. */
    public int Ub() throws MPIException {
        return in(live().unit(), of(this).lb() + of(this).extent());
    }

    /** Does the same as {@link #commit}. */
    public void Commit() throws MPIException {
        commit();
    }

    /** Does {@link #createContiguous}, and commits the result. */
    public static Datatype Contiguous(int count, Datatype oldType) throws MPIException {
        return createContiguous(count, oldType).ready();
    }

    /** Does {@link #createVector}, and commits the result. */
    public static Datatype Vector(int count, int blockLength, int stride, Datatype oldType) throws MPIException {
        return createVector(count, blockLength, stride, oldType).ready();
    }

    /** Does {@link #createHVector} with a stride in elements instead of bytes, and commits the result. */
    public static Datatype Hvector(int count, int blockLength, int stride, Datatype oldType) throws MPIException {
        return vector(count, blockLength, stride, of(oldType).unit().bytes(), oldType)
                .ready();
    }

    /** Does {@link #createIndexed}, and commits the result. */
    public static Datatype Indexed(int[] blockLengths, int[] displacements, Datatype oldType) throws MPIException {
        return createIndexed(blockLengths, displacements, oldType).ready();
    }

    /** Does {@link #createHIndexed} with displacements in elements instead of bytes, and commits the result. */
    public static Datatype Hindexed(int[] blockLengths, int[] displacements, Datatype oldType) throws MPIException {
        return indexed(blockLengths, displacements, of(oldType).unit().bytes(), oldType)
                .ready();
    }

    /**
     * Returns a type of blocks of several types, at displacements counted in elements. All must have one kind of
     * element, apart from the markers {@link MPI#LB} and {@link MPI#UB}.
     */
    public static Datatype Struct(int[] blockLengths, int[] displacements, Datatype[] types) throws MPIException {
        Type first = null;
        for (Datatype datatype : types) {
            Type type = of(datatype);
            if (type.size() > 0 && first == null) {
                first = type;
            } else if (type.size() > 0 && first != null && type.unit() != first.unit()) {
                throw new MPIException(
                        ErrorClass.TYPE, "Struct cannot mix " + first + " and " + type + "; createStruct can");
            }
        }
        return struct(blockLengths, displacements, types, first == null ? ElementKind.BYTE : first.unit())
                .ready();
    }

    private Datatype ready() {
        commit();
        return this;
    }
}
