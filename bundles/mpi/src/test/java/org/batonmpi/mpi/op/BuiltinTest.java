package org.batonmpi.mpi.op;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;

import java.lang.reflect.Array;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import mpi.MPIException;
import org.batonmpi.mpi.data.Buffers;
import org.batonmpi.mpi.data.Type;
import org.batonmpi.spi.Data;
import org.junit.jupiter.api.Test;

class BuiltinTest {
    private static void combine(Builtin op, Type type, Object left, Object inOut) {
        Data out = Buffers.memory(inOut);
        op.on(type).combine(Buffers.memory(left), 0, out, 0, out, 0, Buffers.capacity(inOut), new OperandArrays());
    }

    private static long reference(Builtin op, long x, long y) {
        return switch (op) {
            case MAX -> Math.max(x, y);
            case MIN -> Math.min(x, y);
            case SUM -> x + y;
            case PROD -> x * y;
            case BAND -> x & y;
            case BOR -> x | y;
            case BXOR -> x ^ y;
            case LAND -> x != 0 && y != 0 ? 1 : 0;
            case LOR -> x != 0 || y != 0 ? 1 : 0;
            default -> (x != 0) != (y != 0) ? 1 : 0;
        };
    }

    @Test
    void everyOperationOnEveryNumberAgreesWithArithmetic() {
        Random random = new Random(1);
        int length = OperandArrays.BYTES + 3;
        for (Type type : List.of(Type.BYTE, Type.SHORT, Type.CHAR, Type.INT, Type.LONG, Type.FLOAT, Type.DOUBLE)) {
            boolean floating = type == Type.FLOAT || type == Type.DOUBLE;
            for (Builtin op : Arrays.copyOf(Builtin.values(), Builtin.MINLOC.ordinal())) {
                if (floating && op.compareTo(Builtin.PROD) > 0) {
                    assertThrows(MPIException.class, () -> op.on(type));
                    continue;
                }
                int[] x = random.ints(length, type == Type.CHAR ? 0 : -9, 10).toArray();
                int[] y = random.ints(length, type == Type.CHAR ? 0 : -9, 10).toArray();
                Object result = as(type, y);
                combine(op, type, as(type, x), result);
                for (int i = 0; i < length; i++) {
                    assertEquals(
                            (double) reference(op, x[i], y[i]), Array.getDouble(result, i), 0.001, op + " " + type);
                }
            }
        }
    }

    @Test
    void givesOneResultWhereverTheOperandsLie() {
        Random random = new Random(2);
        int room = 3 * OperandArrays.BYTES / Integer.BYTES;
        for (int trial = 0; trial < 400; trial++) {
            Type type = List.of(Type.INT, Type.LONG, Type.FLOAT, Type.DOUBLE).get(random.nextInt(4));
            Builtin op = List.of(Builtin.SUM, Builtin.PROD, Builtin.MAX).get(random.nextInt(3));
            int count = 1 + random.nextInt(room - 2);
            int[][] values = new int[3][];
            Object[] arrays = new Object[3];
            int[] starts = new int[3];
            for (int i = 0; i < 3; i++) {
                values[i] = random.ints(room, -9, 10).toArray();
                arrays[i] = as(type, values[i]);
                starts[i] = random.nextInt(2);
            }
            // The result takes the place of the left operand, of the right one, or of neither.
            int out = random.nextInt(3);
            long size = type.size();
            op.on(type)
                    .combine(
                            Buffers.ofFresh(arrays[0], 0, type),
                            starts[0] * size,
                            Buffers.memory(arrays[1]),
                            starts[1] * size,
                            Buffers.memory(arrays[out]),
                            starts[out] * size,
                            count * size,
                            new OperandArrays());
            for (int which = 0; which < 3; which++) {
                for (int i = 0; i < room; i++) {
                    int item = i - starts[which];
                    long expected = which == out && item >= 0 && item < count
                            ? reference(op, values[0][starts[0] + item], values[1][starts[1] + item])
                            : values[which][i];
                    assertEquals((double) expected, Array.getDouble(arrays[which], i), 0.001);
                }
            }
        }
    }

    private static Object as(Type type, int[] values) {
        Object array = Array.newInstance(type.element().javaType(), values.length);
        for (int i = 0; i < values.length; i++) {
            if (array instanceof char[] chars) {
                chars[i] = (char) values[i];
            } else {
                Array.setByte(array, i, (byte) values[i]);
            }
        }
        return array;
    }

    @Test
    void locatesTheLowestIndexOfTheBestValue() {
        double[] pairs = {1, 5, 2, 3, 7, 4};
        combine(Builtin.MAXLOC, Type.DOUBLE2, new double[] {2, 9, 2, 1, 6, 0}, pairs);
        assertArrayEquals(new double[] {2, 9, 2, 1, 7, 4}, pairs);
        ByteBuffer left = ByteBuffer.allocate(12 * 1000).order(ByteOrder.nativeOrder());
        ByteBuffer right = ByteBuffer.allocate(12 * 1000).order(ByteOrder.nativeOrder());
        for (int i = 0; i < 1000; i++) {
            left.putLong(Long.MAX_VALUE - i % 2).putInt(8);
            right.putLong(Long.MAX_VALUE).putInt(3);
        }
        combine(Builtin.MINLOC, Type.LONG_INT, left, right);
        for (int i = 0; i < 1000; i++) {
            assertEquals(i % 2 == 0 ? 3 : 8, right.getInt(12 * i + 8));
        }
    }

    @Test
    void multipliesComplexNumbers() {
        float[] product = {3, 4};
        combine(Builtin.PROD, Type.FLOAT_COMPLEX, new float[] {1, 2}, product);
        assertArrayEquals(new float[] {-5, 10}, product);
        assertThrows(MPIException.class, () -> Builtin.MAX.on(Type.FLOAT_COMPLEX));
    }
}
