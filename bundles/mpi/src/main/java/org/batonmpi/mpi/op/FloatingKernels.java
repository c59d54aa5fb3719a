package org.batonmpi.mpi.op;

/** Computes {@code y = x op y}, as {@link IntegerKernels} does. */
final class FloatingKernels {
    private FloatingKernels() {}

    static void apply(Builtin op, float[] x, float[] y, int from, int to) {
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
            default -> throw new IllegalArgumentException(op.name());
        }
    }

    static void apply(Builtin op, double[] x, double[] y, int from, int to) {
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
            default -> throw new IllegalArgumentException(op.name());
        }
    }

    static void multiplyComplex(float[] x, float[] y, int from, int to) {
        for (int i = from; i < to; i += 2) {
            float real = x[i] * y[i] - x[i + 1] * y[i + 1];
            y[i + 1] = x[i] * y[i + 1] + x[i + 1] * y[i];
            y[i] = real;
        }
    }

    static void multiplyComplex(double[] x, double[] y, int from, int to) {
        for (int i = from; i < to; i += 2) {
            double real = x[i] * y[i] - x[i + 1] * y[i + 1];
            y[i + 1] = x[i] * y[i + 1] + x[i + 1] * y[i];
            y[i] = real;
        }
    }
}
