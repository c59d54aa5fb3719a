package org.batonmpi.clusters;

import mpi.Intercomm;
import mpi.Intracomm;
import mpi.MPI;
import org.batonmpi.Baton;

/** Spawns two children, swaps the routes to them, and finds their answer through a published name. */
public final class Family {
    private Family() {}

    public static void main(String[] args) {
        MPI.Init(args);
        Intercomm parent = Intercomm.getParent();
        if (parent.isNull()) {
            String port = Intracomm.openPort();
            Intracomm.publishName("the family", port);
            Intercomm children = MPI.COMM_WORLD.spawn(
                    "java", new String[] {Family.class.getName(), "a\\ b"}, 2, MPI.INFO_NULL, 0, null);
            for (String netmod : Baton.transports().available()) {
                children.barrier();
                Baton.transports().use(netmod);
            }
            Intercomm again = MPI.COMM_WORLD.accept(port, 0);
            int[] length = new int[1];
            again.recv(length, 1, MPI.INT, 1, 0);
            System.out.println(children.getRemoteSize() + " children got " + length[0] + " characters");
            Intracomm.unpublishName("the family", port);
            again.disconnect();
            children.disconnect();
        } else {
            Baton.transports().available().forEach(netmod -> parent.barrier());
            Intercomm again = MPI.COMM_WORLD.connect(Intracomm.lookupName("the family"), 0);
            if (again.getRank() == 1) {
                again.send(new int[] {args[0].length()}, 1, MPI.INT, 0, 0);
            }
            again.disconnect();
            parent.disconnect();
        }
        MPI.Finalize();
    }
}
