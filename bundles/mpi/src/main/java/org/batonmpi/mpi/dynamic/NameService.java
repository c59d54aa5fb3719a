package org.batonmpi.mpi.dynamic;

import java.io.IOException;
import mpi.MPIException;
import org.batonmpi.mpi.error.Checks;
import org.batonmpi.mpi.error.ErrorClass;
import org.batonmpi.spi.device.Device;

/** The names that jobs find each other's ports by. The launcher keeps them. */
public final class NameService {
    private NameService() {}

    public static void publish(Device device, String service, String port) {
        try {
            device.processManager().spawner().publish(service(service), Checks.given("the port name", port));
        } catch (IOException e) {
            throw failed(ErrorClass.SERVICE, "publish", service, e);
        }
    }

    public static void unpublish(Device device, String service) {
        try {
            device.processManager().spawner().unpublish(service(service));
        } catch (IOException e) {
            throw failed(ErrorClass.SERVICE, "unpublish", service, e);
        }
    }

    public static String lookUp(Device device, String service) {
        try {
            String port = device.processManager().spawner().lookup(service(service));
            if (port == null) {
                throw new IOException("nothing is published under that name");
            }
            return port;
        } catch (IOException e) {
            throw failed(ErrorClass.NAME, "look up", service, e);
        }
    }

    private static String service(String name) {
        return Checks.given("the service name", name);
    }

    private static MPIException failed(int errorClass, String verb, String service, IOException cause) {
        return new MPIException(errorClass, "cannot " + verb + " '" + service + "': " + cause.getMessage(), cause);
    }
}
