package org.batonmpi.mpi.io;

import java.util.List;
import java.util.Locale;
import mpi.MPIException;
import org.batonmpi.mpi.data.Type;
import org.batonmpi.mpi.error.ErrorClass;
import org.jspecify.annotations.Nullable;

/**
 * The bytes of a file that one rank sees. A <em>position</em> counts those bytes, and an <em>offset</em> counts all the
 * bytes of the file. Immutable.
 */
public final class View {
    private static final long MAX_OFFSET = Long.MAX_VALUE / 4;

    private final long displacement;
    private final long unit;
    private final Type tile;
    private final String representation;
    private final boolean external;
    private final boolean ascending;
    private final long runsPerTile;

    /** Follows the runs of a type. */
    private static final class RunSurvey implements Type.RunSink {
        long first;
        long end;
        long runs;
        boolean ascending = true;

        @Override
        public void run(long start, long bytes) {
            if (runs++ == 0) {
                first = start;
            } else {
                ascending &= start >= end;
            }
            end = start + bytes;
        }
    }

    View(long displacement, Type element, Type tile, @Nullable String representation) {
        String name = representation == null ? "" : representation.strip().toLowerCase(Locale.ROOT);
        if (!List.of("native", "internal", "external32").contains(name)) {
            throw new MPIException(
                    ErrorClass.UNSUPPORTED_DATAREP,
                    "the data representation '" + representation + "' is not native, internal or external32");
        }
        if (displacement < 0 || displacement > MAX_OFFSET) {
            throw new MPIException(ErrorClass.ARG, "a view cannot start at byte " + displacement);
        }
        Access.checkStorable(element);
        Access.checkStorable(tile);
        if (element.size() == 0 || tile.size() % element.size() != 0) {
            throw new MPIException(
                    ErrorClass.TYPE,
                    "a filetype of " + tile.size() + " bytes cannot consist of etypes of " + element.size());
        }
        if (tile.size() > 0 && (tile.trueLb() < 0 || tile.extent() <= 0)) {
            throw new MPIException(
                    ErrorClass.TYPE, "a filetype must have an extent above zero and no negative displacement");
        }
        RunSurvey survey = new RunSurvey();
        tile.runs(0, tile.size(), survey);
        this.displacement = displacement;
        this.unit = element.size();
        this.tile = tile;
        this.representation = name;
        this.external = name.equals("external32");
        this.ascending = survey.ascending && survey.first + tile.extent() >= survey.end;
        this.runsPerTile = Math.max(1, survey.runs);
    }

    public long displacement() {
        return displacement;
    }

    public String representation() {
        return representation;
    }

    /** Returns the size of the etype. */
    long unit() {
        return unit;
    }

    boolean isExternal() {
        return external;
    }

    /** Tells whether a later position always has a later offset. It need not where a filetype overlaps itself. */
    boolean isAscending() {
        return ascending;
    }

    /** Returns the mean length of the contiguous pieces. */
    long pieceBytes() {
        return tile.isContiguous() ? Long.MAX_VALUE : tile.size() / runsPerTile;
    }

    /** Returns the mean distance between the starts of the contiguous pieces. */
    long strideBytes() {
        return tile.isContiguous() ? Long.MAX_VALUE : tile.extent() / runsPerTile;
    }

    /** Returns the position after so many etypes, having checked that so many bytes from there lie in a file's reach. */
    long position(long etypes, long bytes) {
        if (etypes < 0) {
            throw new MPIException(ErrorClass.ARG, "the offset in the file is negative: " + etypes);
        }
        if (bytes > 0 && tile.size() == 0) {
            throw new MPIException(ErrorClass.TYPE, "the view has no room for data, since its filetype is empty");
        }
        if (tile.size() > 0 && (etypes > limit() / unit || bytes > limit() - etypes * unit)) {
            throw new MPIException(ErrorClass.ARG, "the offset " + etypes + " leads beyond the largest file");
        }
        return etypes * unit;
    }

    private long limit() {
        return MAX_OFFSET / Math.max(tile.extent(), tile.size()) * tile.size();
    }

    long offsetOf(long position) {
        if (tile.size() == 0) {
            return displacement;
        }
        RunSurvey survey = new RunSurvey();
        tile.runs(position, 1, survey);
        return displacement + survey.first;
    }

    /** Returns the first position in a range whose offset is at least this one, or else the end of the range. */
    long positionAt(long offset, long from, long to) {
        long low = from;
        long high = to;
        while (low < high) {
            long middle = (low + high) >>> 1;
            if (offsetOf(middle) < offset) {
                low = middle + 1;
            } else {
                high = middle;
            }
        }
        return low;
    }

    /** Returns the number of the first etype that starts at or after the end of a file. */
    long endOf(long fileBytes) {
        return tile.size() == 0 ? 0 : Math.ceilDiv(positionAt(fileBytes, 0, limit()), unit);
    }

    /** Lists the offsets and lengths of the pieces that a range of positions lies in. */
    void runs(long position, long bytes, Type.RunSink sink) {
        tile.runs(position, bytes, (start, length) -> sink.run(displacement + start, length));
    }
}
