package org.batonmpi.jobs.api;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;
import mpi.MPI;
import mpi.MPIException;
import org.junit.jupiter.api.function.Executable;

/** Runs many checks in one job. A scenario is a public static method with no parameters, which every rank calls. */
public final class Scenarios {
    private Scenarios() {}

    /** Runs the scenarios of the classes named. */
    public static void main(String[] args) throws Throwable {
        MPI.Init(args);
        MPI.COMM_WORLD.setErrhandler(MPI.ERRORS_RETURN);
        for (String name : args) {
            for (Method scenario : of(Class.forName(name))) {
                try {
                    scenario.invoke(null);
                } catch (InvocationTargetException e) {
                    throw e.getCause();
                }
                MPI.COMM_WORLD.barrier();
                if (rank() == 0) {
                    System.out.println("passed " + scenario.getName());
                }
            }
        }
        MPI.Finalize();
    }

    static List<Method> of(Class<?> type) {
        return Stream.of(type.getDeclaredMethods())
                .filter(method -> Modifier.isPublic(method.getModifiers()) && method.getParameterCount() == 0)
                .sorted(Comparator.comparing(Method::getName))
                .toList();
    }

    static int rank() {
        return MPI.COMM_WORLD.getRank();
    }

    /** Returns the rank that this one is paired with. */
    static int partner() {
        return rank() ^ 1;
    }

    static void assertFails(int errorClass, Executable call, String... mentions) {
        MPIException failure = assertThrows(MPIException.class, call);
        assertEquals(errorClass, failure.getErrorClass(), failure.getMessage());
        for (String mention : mentions) {
            assertTrue(failure.getMessage().contains(mention), failure.getMessage());
        }
    }
}
