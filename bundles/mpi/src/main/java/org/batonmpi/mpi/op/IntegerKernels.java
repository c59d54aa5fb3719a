package org.batonmpi.mpi.op;

/** Computes {@code y = x op y}. Both arrays are indexed alike, which is what lets the compiler vectorise the loops. */
final class IntegerKernels {
    private IntegerKernels() {}

    static void apply(Builtin op, byte[] x, byte[] y, int from, int to) {
        switch (op) {
            case SUM -> {
                for (int i = from; i < to; i++) {
                    y[i] = (byte) (x[i] + y[i]);
                }
            }
            case PROD -> {
                for (int i = from; i < to; i++) {
                    y[i] = (byte) (x[i] * y[i]);
                }
            }
            case MAX -> {
                for (int i = from; i < to; i++) {
                    y[i] = (byte) Math.max(x[i], y[i]);
                }
            }
            case MIN -> {
                for (int i = from; i < to; i++) {
                    y[i] = (byte) Math.min(x[i], y[i]);
                }
            }
            case BAND -> {
                for (int i = from; i < to; i++) {
                    y[i] = (byte) (x[i] & y[i]);
                }
            }
            case BOR -> {
                for (int i = from; i < to; i++) {
                    y[i] = (byte) (x[i] | y[i]);
                }
            }
            case BXOR -> {
                for (int i = from; i < to; i++) {
                    y[i] = (byte) (x[i] ^ y[i]);
                }
            }
            default -> {
                for (int i = from; i < to; i++) {
                    y[i] = (byte) op.logical(x[i] != 0, y[i] != 0);
                }
            }
        }
    }

    static void apply(Builtin op, short[] x, short[] y, int from, int to) {
        switch (op) {
            case SUM -> {
                for (int i = from; i < to; i++) {
                    y[i] = (short) (x[i] + y[i]);
                }
            }
            case PROD -> {
                for (int i = from; i < to; i++) {
                    y[i] = (short) (x[i] * y[i]);
                }
            }
            case MAX -> {
                for (int i = from; i < to; i++) {
                    y[i] = (short) Math.max(x[i], y[i]);
                }
            }
            case MIN -> {
                for (int i = from; i < to; i++) {
                    y[i] = (short) Math.min(x[i], y[i]);
                }
            }
            case BAND -> {
                for (int i = from; i < to; i++) {
                    y[i] = (short) (x[i] & y[i]);
                }
            }
            case BOR -> {
                for (int i = from; i < to; i++) {
                    y[i] = (short) (x[i] | y[i]);
                }
            }
            case BXOR -> {
                for (int i = from; i < to; i++) {
                    y[i] = (short) (x[i] ^ y[i]);
                }
            }
            default -> {
                for (int i = from; i < to; i++) {
                    y[i] = (short) op.logical(x[i] != 0, y[i] != 0);
                }
            }
        }
    }

    static void apply(Builtin op, char[] x, char[] y, int from, int to) {
        switch (op) {
            case SUM -> {
                for (int i = from; i < to; i++) {
                    y[i] = (char) (x[i] + y[i]);
                }
            }
            case PROD -> {
                for (int i = from; i < to; i++) {
                    y[i] = (char) (x[i] * y[i]);
                }
            }
            case MAX -> {
                for (int i = from; i < to; i++) {
                    y[i] = (char) Math.max(x[i], y[i]);
                }
            }
            case MIN -> {
                for (int i = from; i < to; i++) {
                    y[i] = (char) Math.min(x[i], y[i]);
                }
            }
            case BAND -> {
                for (int i = from; i < to; i++) {
                    y[i] = (char) (x[i] & y[i]);
                }
            }
            case BOR -> {
                for (int i = from; i < to; i++) {
                    y[i] = (char) (x[i] | y[i]);
                }
            }
            case BXOR -> {
                for (int i = from; i < to; i++) {
                    y[i] = (char) (x[i] ^ y[i]);
                }
            }
            default -> {
                for (int i = from; i < to; i++) {
                    y[i] = (char) op.logical(x[i] != 0, y[i] != 0);
                }
            }
        }
    }

    static void apply(Builtin op, int[] x, int[] y, int from, int to) {
        switch (op) {
            case SUM -> {
                for (int i = from; i < to; i++) {
                    y[i] = x[i] + y[i];
                }
            }
            case PROD -> {
                for (int i = from; i < to; i++) {
                    y[i] = x[i] * y[i];
                }
            }
            case MAX -> {
                for (int i = from; i < to; i++) {
                    y[i] = Math.max(x[i], y[i]);
                }
            }
            case MIN -> {
                for (int i = from; i < to; i++) {
                    y[i] = Math.min(x[i], y[i]);
                }
            }
            case BAND -> {
                for (int i = from; i < to; i++) {
                    y[i] = x[i] & y[i];
                }
            }
            case BOR -> {
                for (int i = from; i < to; i++) {
                    y[i] = x[i] | y[i];
                }
            }
            case BXOR -> {
                for (int i = from; i < to; i++) {
                    y[i] = x[i] ^ y[i];
                }
            }
            default -> {
                for (int i = from; i < to; i++) {
                    y[i] = op.logical(x[i] != 0, y[i] != 0);
                }
            }
        }
    }

    static void apply(Builtin op, long[] x, long[] y, int from, int to) {
        switch (op) {
            case SUM -> {
                for (int i = from; i < to; i++) {
                    y[i] = x[i] + y[i];
                }
            }
            case PROD -> {
                for (int i = from; i < to; i++) {
                    y[i] = x[i] * y[i];
                }
            }
            case MAX -> {
                for (int i = from; i < to; i++) {
                    y[i] = Math.max(x[i], y[i]);
                }
            }
            case MIN -> {
                for (int i = from; i < to; i++) {
                    y[i] = Math.min(x[i], y[i]);
                }
            }
            case BAND -> {
                for (int i = from; i < to; i++) {
                    y[i] = x[i] & y[i];
                }
            }
            case BOR -> {
                for (int i = from; i < to; i++) {
                    y[i] = x[i] | y[i];
                }
            }
            case BXOR -> {
                for (int i = from; i < to; i++) {
                    y[i] = x[i] ^ y[i];
                }
            }
            default -> {
                for (int i = from; i < to; i++) {
                    y[i] = op.logical(x[i] != 0, y[i] != 0);
                }
            }
        }
    }
}
