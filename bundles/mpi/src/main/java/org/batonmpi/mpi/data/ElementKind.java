package org.batonmpi.mpi.data;

/** The kinds of element that datatypes are made of. */
public enum ElementKind {
    BYTE(1, byte.class),
    CHAR(2, char.class),
    SHORT(2, short.class),
    BOOLEAN(1, boolean.class),
    INT(4, int.class),
    LONG(8, long.class),
    FLOAT(4, float.class),
    DOUBLE(8, double.class),
    /** A reference. It counts as one byte, so that a displacement is an index. */
    OBJECT(1, Object.class);

    private final int bytes;
    private final Class<?> javaType;

    ElementKind(int bytes, Class<?> javaType) {
        this.bytes = bytes;
        this.javaType = javaType;
    }

    public int bytes() {
        return bytes;
    }

    public Class<?> javaType() {
        return javaType;
    }
}
