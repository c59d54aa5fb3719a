package org.batonmpi.mpi.data;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The kinds of a datatype's elements in packed order: one kind, or parts, repeated. Immutable. */
final class ElementSequence {
    static final ElementSequence EMPTY = new ElementSequence(null, List.of(), 0);

    /** The only kind in it; null if it has several, or none. */
    final @Nullable ElementKind kind;

    final long elements;
    final long bytes;
    private final List<ElementSequence> parts;
    private final long repeats;

    /** Made when first needed. Threads may race to make it, since it is immutable. */
    private @Nullable Fingerprint fingerprint;

    private ElementSequence(@Nullable ElementKind kind, List<ElementSequence> parts, long repeats) {
        long elementsOnce = kind == null ? 0 : 1;
        long bytesOnce = kind == null ? 0 : kind.bytes();
        for (ElementSequence part : parts) {
            elementsOnce = Math.addExact(elementsOnce, part.elements);
            bytesOnce = Math.addExact(bytesOnce, part.bytes);
        }
        this.kind = kind;
        this.parts = parts;
        this.repeats = repeats;
        this.elements = Math.multiplyExact(elementsOnce, repeats);
        this.bytes = Math.multiplyExact(bytesOnce, repeats);
    }

    static ElementSequence of(ElementKind kind) {
        return new ElementSequence(kind, List.of(), 1);
    }

    static ElementSequence concat(List<ElementSequence> parts) {
        List<ElementSequence> merged = new ArrayList<>();
        for (ElementSequence part : parts) {
            if (part.kind != null && !merged.isEmpty() && merged.getLast().kind == part.kind) {
                merged.add(new ElementSequence(
                        part.kind, List.of(), Math.addExact(merged.removeLast().repeats, part.repeats)));
            } else if (part.elements > 0) {
                merged.add(part);
            }
        }
        return merged.size() == 1 ? merged.getFirst() : new ElementSequence(null, merged, 1);
    }

    ElementSequence times(long count) {
        return count == 0 ? EMPTY : new ElementSequence(kind, parts, Math.multiplyExact(repeats, count));
    }

    /**
     * Converts a prefix, of an endless repetition, from bytes to elements or back. Returns -1 if it ends inside an
     * element.
     */
    long convert(long amount, boolean fromBytes) {
        if (amount == 0 || elements == 0) {
            return 0;
        }
        long fromOnce = (fromBytes ? bytes : elements) / repeats;
        long result = amount / fromOnce * ((fromBytes ? elements : bytes) / repeats);
        long left = amount % fromOnce;
        for (int i = 0; left > 0 && i < parts.size(); i++) {
            ElementSequence part = parts.get(i);
            long taken = Math.min(left, fromBytes ? part.bytes : part.elements);
            long converted = part.convert(taken, fromBytes);
            if (converted < 0) {
                return -1;
            }
            result += converted;
            left -= taken;
        }
        return left == 0 ? result : -1;
    }

    /** Returns the first bytes of an endless repetition, or null if they end inside an element. */
    @Nullable
    ElementSequence prefix(long length) {
        long once = bytes / repeats;
        List<ElementSequence> pieces = new ArrayList<>();
        pieces.add(length < once ? EMPTY : new ElementSequence(kind, parts, length / once));
        long left = length % once;
        for (int i = 0; left > 0 && i < parts.size(); i++) {
            ElementSequence part = parts.get(i);
            ElementSequence piece = left < part.bytes ? part.prefix(left) : part;
            if (piece == null) {
                return null;
            }
            pieces.add(piece);
            left -= piece.bytes;
        }
        return left == 0 ? concat(pieces) : null;
    }

    Fingerprint fingerprint() {
        Fingerprint known = fingerprint;
        if (known == null) {
            Fingerprint once = kind == null ? Fingerprint.EMPTY : Fingerprint.of(kind);
            for (ElementSequence part : parts) {
                once = once.then(part.fingerprint());
            }
            known = once.times(repeats);
            fingerprint = known;
        }
        return known;
    }

    void visit(Type.ElementSink sink) {
        if (kind != null) {
            sink.elements(kind, repeats);
            return;
        }
        for (long i = 0; i < repeats; i++) {
            for (ElementSequence part : parts) {
                part.visit(sink);
            }
        }
    }
}
