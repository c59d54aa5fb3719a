package mpi;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Objects;
import org.batonmpi.mpi.data.ElementKind;
import org.batonmpi.mpi.data.Type;
import org.batonmpi.mpi.error.ErrorClass;
import org.batonmpi.mpi.op.Builtin;
import org.batonmpi.mpi.op.Reduction;
import org.batonmpi.mpi.op.UserReduction;
import org.jspecify.annotations.Nullable;

/** An operation for reductions: predefined, or the program's own. Operands are always combined in rank order. */
public final class Op implements Freeable {
    private final @Nullable Builtin builtin;
    private final @Nullable UserFunction function;
    private final @Nullable User_function olderFunction;
    private final boolean commute;
    private boolean freed;

    Op(Builtin builtin) {
        this(builtin, null, null, true);
    }

    /**
     * Makes an operation from a function of the program. The call does not communicate, so every rank of a reduction
     * makes its own.
     *
     * @param function combines two vectors of items, and must be associative
     * @param commute what {@link #isCommutative} reports; Baton combines the operands in rank order either way
     */
    public Op(UserFunction function, boolean commute) {
        this(null, Objects.requireNonNull(function, "function"), null, commute);
    }

    /** Does {@link #Op(UserFunction, boolean)} with a function of the mpiJava dialect. */
    public Op(User_function function, boolean commute) throws MPIException {
        this(null, null, Objects.requireNonNull(function, "function"), commute);
    }

    private Op(
            @Nullable Builtin builtin,
            @Nullable UserFunction function,
            @Nullable User_function olderFunction,
            boolean commute) {
        this.builtin = builtin;
        this.function = function;
        this.olderFunction = olderFunction;
        this.commute = commute;
    }

    /** Binds an operation to a datatype. */
    static Reduction use(@Nullable Op op, Datatype datatype) {
        Type type = Datatype.use(datatype);
        if (op == null || op.freed) {
            throw new MPIException(ErrorClass.OP, "the operation is null or has been freed");
        }
        Builtin builtin = op.builtin;
        if (builtin == null) {
            return op.bindFunction(datatype, type);
        }
        Reduction reduction = datatype.reductions[builtin.ordinal()];
        if (reduction == null) {
            reduction = builtin.on(type);
            datatype.reductions[builtin.ordinal()] = reduction;
        }
        return reduction;
    }

    private Reduction bindFunction(Datatype datatype, Type type) {
        User_function older = olderFunction;
        if (older != null) {
            return new UserReduction(
                    type, type.unit(), (in, inOut, at, count) -> older.Call(in, at, inOut, at, count, datatype));
        }
        UserFunction newer = Objects.requireNonNull(function);
        if (type.isObject() || type.base() == ElementKind.BOOLEAN) {
            return new UserReduction(
                    type, type.base(), (in, inOut, _, count) -> newer.call(in, inOut, count, datatype));
        }
        return new UserReduction(
                type, null, (in, inOut, at, count) -> newer.call(from(in, at), from(inOut, at), count, datatype));
    }

    private static ByteBuffer from(Object bytes, int offset) {
        return ((ByteBuffer) bytes).position(offset).slice().order(ByteOrder.nativeOrder());
    }

    /** Tells whether it was declared commutative. */
    public boolean isCommutative() {
        return commute;
    }

    /**
     * Makes the operation null. Reductions that are under way are not affected.
     *
     * @throws MPIException {@code ERR_OP} if it is predefined
     */
    @Override
    public void free() throws MPIException {
        if (builtin != null) {
            throw new MPIException(ErrorClass.OP, "MPI." + builtin + " is predefined and cannot be freed");
        }
        freed = true;
    }

    /** Tells whether it has been freed. */
    public boolean isNull() {
        return freed;
    }
}
