package org.batonmpi.mpi.error;

import mpi.MPIException;
import org.batonmpi.spi.DataException;
import org.batonmpi.spi.device.Device;
import org.batonmpi.spi.device.DeviceException;

/** MPI's error classes, with Open MPI's numbers. */
public final class ErrorClass {
    public static final int SUCCESS = 0;
    public static final int BUFFER = 1;
    public static final int COUNT = 2;
    public static final int TYPE = 3;
    public static final int TAG = 4;
    public static final int COMM = 5;
    public static final int RANK = 6;
    public static final int REQUEST = 7;
    public static final int ROOT = 8;
    public static final int GROUP = 9;
    public static final int OP = 10;
    public static final int TOPOLOGY = 11;
    public static final int DIMS = 12;
    public static final int ARG = 13;
    public static final int UNKNOWN = 14;
    public static final int TRUNCATE = 15;
    public static final int OTHER = 16;
    public static final int INTERN = 17;
    public static final int IN_STATUS = 18;
    public static final int PENDING = 19;
    public static final int ACCESS = 20;
    public static final int AMODE = 21;
    public static final int ASSERT = 22;
    public static final int BAD_FILE = 23;
    public static final int BASE = 24;
    public static final int CONVERSION = 25;
    public static final int DISP = 26;
    public static final int DUP_DATAREP = 27;
    public static final int FILE_EXISTS = 28;
    public static final int FILE_IN_USE = 29;
    public static final int FILE = 30;
    public static final int INFO_KEY = 31;
    public static final int INFO_NOKEY = 32;
    public static final int INFO_VALUE = 33;
    public static final int INFO = 34;
    public static final int IO = 35;
    public static final int KEYVAL = 36;
    public static final int LOCKTYPE = 37;
    public static final int NAME = 38;
    public static final int NO_MEM = 39;
    public static final int NOT_SAME = 40;
    public static final int NO_SPACE = 41;
    public static final int NO_SUCH_FILE = 42;
    public static final int PORT = 43;
    public static final int QUOTA = 44;
    public static final int READ_ONLY = 45;
    public static final int RMA_CONFLICT = 46;
    public static final int RMA_SYNC = 47;
    public static final int SERVICE = 48;
    public static final int SIZE = 49;
    public static final int SPAWN = 50;
    public static final int UNSUPPORTED_DATAREP = 51;
    public static final int UNSUPPORTED_OPERATION = 52;
    public static final int WIN = 53;
    public static final int RMA_RANGE = 68;
    public static final int RMA_ATTACH = 69;
    public static final int RMA_FLAVOR = 70;
    public static final int PROC_ABORTED = 74;
    public static final int PROC_FAILED = 75;
    public static final int REVOKED = 77;
    public static final int LASTCODE = 92;
    public static final int SYSRESOURCE = -2;

    private ErrorClass() {}

    /** Returns the class of a failure of the device. */
    public static int of(DeviceException failure) {
        return switch (failure.kind()) {
            case TRUNCATED -> TRUNCATE;
            case BUFFER -> BUFFER;
            case PROCESS_FAILED -> PROC_FAILED;
            case REVOKED -> REVOKED;
            case NO_ROUTE, CLOSED, OTHER -> OTHER;
        };
    }

    /** Returns any failure as the exception that programs see. */
    public static MPIException translate(Exception failure) {
        if (failure instanceof MPIException known) {
            return known;
        }
        if (failure instanceof DeviceException device) {
            // A continuation can only report through the device, so it wraps what it means to throw.
            return device.getCause() instanceof MPIException meant
                    ? new MPIException(meant.getErrorClass(), String.valueOf(meant.getMessage()), meant.getCause())
                    : new MPIException(of(device), String.valueOf(device.getMessage()), device);
        }
        if (failure instanceof DataException) {
            return new MPIException(BUFFER, String.valueOf(failure.getMessage()), failure);
        }
        return new MPIException(failure instanceof NullPointerException ? ARG : OTHER, failure.toString(), failure);
    }

    /** Wraps a failure for {@link Device#complete}, so that {@link #translate} gives its class back. */
    public static DeviceException wrap(Exception failure) {
        if (failure instanceof DeviceException device) {
            return device;
        }
        MPIException meant = translate(failure);
        return new DeviceException(DeviceException.Kind.OTHER, String.valueOf(meant.getMessage()), meant);
    }
}
