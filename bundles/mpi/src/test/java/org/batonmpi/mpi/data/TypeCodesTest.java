package org.batonmpi.mpi.data;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertNotEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import org.batonmpi.spi.device.Device;
import org.junit.jupiter.api.Test;

class TypeCodesTest {
    private static final List<Type> LEAVES =
            List.of(Type.CHAR, Type.SHORT, Type.BOOLEAN, Type.INT, Type.LONG, Type.FLOAT, Type.DOUBLE);

    private static Type struct(List<Type> fields) {
        TypeBuilder builder = new TypeBuilder();
        fields.forEach(field -> builder.add(0, 1, field));
        return builder.build(ElementKind.BYTE);
    }

    /** Returns a nested type, and appends its elements to the list. */
    private static Type random(Random random, int depth, List<Type> elements) {
        if (depth == 0) {
            elements.add(LEAVES.get(random.nextInt(LEAVES.size())));
            return elements.getLast();
        }
        TypeBuilder builder = new TypeBuilder();
        for (int blocks = 1 + random.nextInt(3); blocks > 0; blocks--) {
            List<Type> inner = new ArrayList<>();
            int count = 1 + random.nextInt(3);
            builder.add(random.nextInt(100), count, random(random, random.nextInt(depth), inner));
            Collections.nCopies(count, inner).forEach(elements::addAll);
        }
        return builder.build(ElementKind.BYTE);
    }

    @Test
    void everyPrefixFitsAndOneWithAnotherElementDoesNot() {
        Random random = new Random(15);
        int missed = 0;
        for (int trial = 0; trial < 5000; trial++) {
            List<Type> item = new ArrayList<>();
            Type type = random(random, 3, item);
            assertTrue(type.code() > 0 && type.code() < 1 << Device.SIGNATURE_BITS);
            List<Type> message = new ArrayList<>();
            for (int left = 1 + random.nextInt(3 * item.size()); left > 0; left--) {
                message.add(item.get(message.size() % item.size()));
            }
            Type sent = struct(message);
            assertTrue(TypeCodes.fits(sent.code(), sent.size(), type), "trial " + trial);

            int changed = random.nextInt(message.size());
            int other = LEAVES.indexOf(message.get(changed)) + 1 + random.nextInt(LEAVES.size() - 1);
            message.set(changed, LEAVES.get(other % LEAVES.size()));
            Type wrong = struct(message);
            missed += TypeCodes.fits(wrong.code(), wrong.size(), type) ? 1 : 0;
        }
        assertTrue(missed <= 2, missed + " of 5000 escaped a hash of 14 bits");
    }

    @Test
    void aCodeDependsOnNeitherTheCountNorTheLayout() {
        Type three = struct(List.of(Type.INT, Type.DOUBLE, Type.INT));
        assertEquals(
                three.code(), TypeBuilder.vector(1L << 20, 1L << 20, 0, three).code());
        assertEquals(
                three.code(),
                struct(List.of(Type.INT, Type.DOUBLE, Type.INT2, Type.DOUBLE_INT))
                        .code());
        assertNotEquals(three.code(), struct(List.of(Type.INT2, Type.DOUBLE)).code());
    }

    @Test
    void aStructOfAPairsElementsIsThatPair() {
        for (Type value : List.of(Type.SHORT, Type.LONG, Type.FLOAT, Type.DOUBLE)) {
            assertEquals(
                    value + "_INT",
                    TypeCodes.describe(struct(List.of(value, Type.INT)).code()));
        }
    }

    @Test
    void onlyBytesMayEndInsideAnElement() {
        assertTrue(TypeCodes.fits(Type.PACKED.code(), 3, Type.DOUBLE_INT));
        assertTrue(TypeCodes.fits(Type.DOUBLE_INT.code(), 12, Type.BYTE));
        assertFalse(TypeCodes.fits(Type.FLOAT.code(), 4, Type.DOUBLE_INT));
    }
}
