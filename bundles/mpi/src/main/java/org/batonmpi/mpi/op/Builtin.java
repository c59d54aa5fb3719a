package org.batonmpi.mpi.op;

import mpi.MPIException;
import org.batonmpi.mpi.data.ElementKind;
import org.batonmpi.mpi.data.Type;
import org.batonmpi.mpi.error.ErrorClass;

/** The predefined operations. */
public enum Builtin {
    MAX,
    MIN,
    SUM,
    PROD,
    LAND,
    BAND,
    LOR,
    BOR,
    LXOR,
    BXOR,
    MINLOC,
    MAXLOC,
    REPLACE,
    NO_OP;

    /** Binds it to a datatype, or throws if it is not defined there. */
    public Reduction on(Type type) {
        if (!isDefinedOn(type)) {
            throw new MPIException(ErrorClass.OP, "MPI." + name() + " is not defined on " + type);
        }
        return new BuiltinReduction(this, type);
    }

    /** Tells whether only one-sided calls may use it. */
    public boolean isOneSidedOnly() {
        return this == REPLACE || this == NO_OP;
    }

    private boolean isDefinedOn(Type type) {
        if (type.isObject() || isOneSidedOnly()) {
            return !type.isObject();
        }
        Type.Shape shape = type.shape();
        if (this == MINLOC || this == MAXLOC) {
            return shape == Type.Shape.PAIR || shape == Type.Shape.VALUE_AND_INT;
        }
        if (this == SUM || this == PROD) {
            return shape == Type.Shape.PLAIN || shape == Type.Shape.COMPLEX;
        }
        boolean floating = type.element() == ElementKind.FLOAT || type.element() == ElementKind.DOUBLE;
        return shape == Type.Shape.PLAIN && (this == MAX || this == MIN || !floating);
    }

    int logical(boolean x, boolean y) {
        return (this == LAND ? x && y : this == LOR ? x || y : x != y) ? 1 : 0;
    }
}
