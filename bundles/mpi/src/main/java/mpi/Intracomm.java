package mpi;

import java.nio.Buffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import org.batonmpi.mpi.collective.CollectiveKind;
import org.batonmpi.mpi.collective.Collectives;
import org.batonmpi.mpi.comm.Communicator;
import org.batonmpi.mpi.comm.Recovery;
import org.batonmpi.mpi.dynamic.JobConnector;
import org.batonmpi.mpi.dynamic.NameService;
import org.batonmpi.mpi.error.Checks;
import org.batonmpi.mpi.error.ErrorClass;
import org.batonmpi.mpi.session.Lifecycle;
import org.batonmpi.mpi.standard.Constants;
import org.batonmpi.mpi.topology.Graph;
import org.batonmpi.mpi.topology.Grid;
import org.batonmpi.mpi.topology.Neighbourhood;
import org.batonmpi.mpi.topology.Topology;
import org.batonmpi.spi.process.Spawner;
import org.jspecify.annotations.Nullable;

/**
 * A communicator of one group. The calls that make communicators are collective, and never reorder ranks.
 *
 * <p>The {@linkplain mpi package} defines buffers, items, collective calls and the errors that many calls share.
 */
public class Intracomm extends Comm {
    Intracomm(@Nullable Communicator core) {
        super(core);
    }

    @Override
    public Intracomm clone() {
        return (Intracomm) super.clone();
    }

    @Override
    public Intracomm dup() {
        return (Intracomm) super.dup();
    }

    @Override
    public Intracomm iDup() {
        return (Intracomm) super.iDup();
    }

    @Override
    public Intracomm dupWithInfo(@Nullable Info info) {
        return (Intracomm) super.dupWithInfo(info);
    }

    @Override
    Intracomm blank() {
        return new Intracomm(null);
    }

    /**
     * Divides the ranks among new communicators, one for each colour. The call is collective.
     *
     * @param colour a number from 0 up, or {@code MPI.UNDEFINED} to join none
     * @param key orders the ranks of the new communicator; ranks with equal keys keep their old order
     * @return the communicator of the ranks that gave this colour, or a null communicator for {@code MPI.UNDEFINED}
     * @throws MPIException {@code ERR_ARG} for any other negative colour; or one of the
     *     <a href="package-summary.html#collective-errors">errors of collective calls</a>
     */
    public final Intracomm split(int colour, int key) {
        try {
            return new Intracomm(factory().split(colour, key));
        } catch (RuntimeException e) {
            throw raise(e);
        }
    }

    /**
     * Divides the ranks among new communicators, one for each host. The call is collective.
     *
     * @param splitType {@link #TYPE_SHARED}, or {@code MPI.UNDEFINED} to join none
     * @param key orders the ranks of the new communicator; ranks with equal keys keep their old order
     * @param info hints, of which Baton acts on none; may be null
     * @return the communicator of the ranks on this host, or a null communicator for {@code MPI.UNDEFINED}
     * @throws MPIException {@code ERR_ARG} for another split type; or one of the
     *     <a href="package-summary.html#collective-errors">errors of collective calls</a>
     */
    public final Intracomm splitType(int splitType, int key, @Nullable Info info) {
        try {
            if (splitType != TYPE_SHARED && splitType != Constants.UNDEFINED) {
                throw new MPIException(
                        ErrorClass.ARG, "the split type is " + splitType + ", but must be TYPE_SHARED or UNDEFINED");
            }
            return new Intracomm(factory().splitByHost(splitType == TYPE_SHARED, key));
        } catch (RuntimeException e) {
            throw raise(e);
        }
    }

    /**
     * Makes a communicator of some of the ranks. The call is collective over all ranks of this communicator, which may
     * pass different groups if those are disjoint.
     *
     * @param group the members of the new communicator, in the order of their new ranks
     * @return the new communicator, or a null communicator if this rank is not in the group
     * @throws MPIException {@code ERR_GROUP} if the group has been freed or has a member that this communicator lacks;
     *     or one of the <a href="package-summary.html#collective-errors">errors of collective calls</a>
     */
    public final Intracomm create(Group group) {
        try {
            return new Intracomm(factory().create(group.members()));
        } catch (RuntimeException e) {
            throw raise(e);
        }
    }

    /**
     * Does {@link #create}, but is collective over the group's members only.
     *
     * @param group the members of the new communicator, in the order of their new ranks
     * @param tag a number from 0 up that tells apart calls made at the same time
     * @return the new communicator, or a null communicator if this rank is not in the group
     * @throws MPIException {@code ERR_TAG} for a negative tag, and otherwise as {@link #create} does
     */
    public final Intracomm createGroup(Group group, int tag) {
        try {
            return new Intracomm(factory().createAmong(group.members(), tag));
        } catch (RuntimeException e) {
            throw raise(e);
        }
    }

    /**
     * Lays the first ranks out as a grid, in row-major order. The call is collective.
     *
     * @param dims the number of ranks along each dimension
     * @param periods for each dimension, whether it wraps round
     * @param reorder ignored, because ranks always keep their order
     * @return the grid's communicator, or a null communicator at the ranks that are left over
     * @throws MPIException {@code ERR_DIMS} if such a grid cannot be made of the ranks; or one of the
     *     <a href="package-summary.html#collective-errors">errors of collective calls</a>
     */
    public final CartComm createCart(int[] dims, boolean[] periods, boolean reorder) {
        try {
            return new CartComm(grid(dims, periods));
        } catch (RuntimeException e) {
            throw raise(e);
        }
    }

    /**
     * Lays the first ranks out as a graph, which every rank gives in full. The call is collective.
     *
     * @param index for each node, how many neighbours it and the nodes before it have
     * @param edges the neighbours of each node in turn
     * @param reorder ignored, because ranks always keep their order
     * @return the graph's communicator, or a null communicator at the ranks that are left over
     * @throws MPIException {@code ERR_TOPOLOGY} if there are more nodes than ranks, or {@code index} decreases; or one
     *     of the <a href="package-summary.html#collective-errors">errors of collective calls</a>
     */
    public final GraphComm createGraph(int[] index, int[] edges, boolean reorder) {
        try {
            return new GraphComm(graph(index, edges));
        } catch (RuntimeException e) {
            throw raise(e);
        }
    }

    /**
     * Makes a graph of the edges that all ranks give. A rank may give any edges, not only its own. The call is
     * collective.
     *
     * @param sources the ranks at which this process's edges start
     * @param degrees for each source, how many of the destinations belong to it
     * @param destinations the ranks at which the edges end, source by source
     * @param weights a weight from 0 up for each edge, or null for none
     * @param info hints, of which Baton acts on none; may be null
     * @param reorder ignored, because ranks always keep their order
     * @return the graph's communicator
     * @throws MPIException {@code ERR_RANK} for a rank that is out of range; {@code ERR_ARG} for a negative degree or
     *     weight, or an array that is too short; or one of the <a href="package-summary.html#collective-errors">errors
     *     of collective calls</a>
     */
    public final GraphComm createDistGraph(
            int[] sources,
            int[] degrees,
            int[] destinations,
            int @Nullable [] weights,
            @Nullable Info info,
            boolean reorder) {
        try {
            return core().within(
                            CollectiveKind.CREATE_DIST_GRAPH,
                            () -> new GraphComm(arrange(
                                    Size(),
                                    Neighbourhood.collect(
                                            core().collectiveState(),
                                            Size(),
                                            sources,
                                            degrees,
                                            destinations,
                                            weights))));
        } catch (RuntimeException e) {
            throw raise(e);
        }
    }

    /** Does {@link #createDistGraph(int[], int[], int[], int[], Info, boolean)} without weights. */
    public final GraphComm createDistGraph(
            int[] sources, int[] degrees, int[] destinations, @Nullable Info info, boolean reorder) {
        return createDistGraph(sources, degrees, destinations, null, info, reorder);
    }

    /**
     * Makes a graph in which each rank gives its own incoming and outgoing edges. The call is collective.
     *
     * @param sources the ranks that this one receives from
     * @param sourceWeights a weight from 0 up for each source, or null for none
     * @param destinations the ranks that this one sends to
     * @param destWeights a weight from 0 up for each destination, or null for none
     * @param info hints, of which Baton acts on none; may be null
     * @param reorder ignored, because ranks always keep their order
     * @return the graph's communicator
     * @throws MPIException {@code ERR_RANK} for a rank that is out of range; {@code ERR_ARG} for a negative weight or
     *     too few weights; or one of the <a href="package-summary.html#collective-errors">errors of collective
     *     calls</a>
     */
    public final GraphComm createDistGraphAdjacent(
            int[] sources,
            int @Nullable [] sourceWeights,
            int[] destinations,
            int @Nullable [] destWeights,
            @Nullable Info info,
            boolean reorder) {
        try {
            return new GraphComm(
                    arrange(Size(), Neighbourhood.adjacent(Size(), sources, sourceWeights, destinations, destWeights)));
        } catch (RuntimeException e) {
            throw raise(e);
        }
    }

    /** Does {@link #createDistGraphAdjacent(int[], int[], int[], int[], Info, boolean)} without weights. */
    public final GraphComm createDistGraphAdjacent(
            int[] sources, int[] destinations, @Nullable Info info, boolean reorder) {
        return createDistGraphAdjacent(sources, null, destinations, null, info, reorder);
    }

    /**
     * Makes a communicator of the members that are still alive. The call is collective over those members. It works on
     * a revoked communicator, and while further ranks die.
     *
     * @return the new communicator, in which the survivors keep their order
     */
    public final Intracomm shrink() {
        try {
            return new Intracomm(Recovery.shrink(registry(), core()));
        } catch (RuntimeException e) {
            throw raise(e);
        } catch (Error e) {
            throw cutShort(e);
        }
    }

    /**
     * Makes the surviving members agree on a value. The call is collective over those members. It works on a revoked
     * communicator, and never fails because of a death.
     *
     * @param flag this rank's bits
     * @return the bitwise AND of the flags of all members that lived to give one, which is the same at every survivor
     */
    public final int agree(int flag) {
        try {
            return Recovery.agree(core(), flag);
        } catch (RuntimeException e) {
            throw raise(e);
        } catch (Error e) {
            throw cutShort(e);
        }
    }

    /** Does {@link #agree(int)} for a truth value: tells whether all gave true. */
    public final boolean agree(boolean flag) {
        return agree(flag ? 1 : 0) != 0;
    }

    /**
     * Gives rank i the reduction of the buffers of ranks 0 to i. The call is collective. Both buffers belong to Baton
     * until the call returns.
     *
     * @param sendbuf this rank's operands
     * @param recvbuf the room for the result
     * @param count the number of items at each rank
     * @param type the datatype of one item
     * @param op the operation that combines two items, which must be the same at every rank
     * @throws MPIException {@code ERR_OP} if the operation has been freed or is not defined on the datatype; one of the
     *     <a href="package-summary.html#buffer-errors">errors of a buffer</a>; or one of the
     *     <a href="package-summary.html#collective-errors">errors of collective calls</a>
     */
    public final void scan(@Nullable Object sendbuf, @Nullable Object recvbuf, int count, Datatype type, Op op) {
        CollectiveCalls.scan(this, CallStyle.BLOCK, sendbuf, 0, recvbuf, 0, count, type, op);
    }

    /** Does {@link #scan(Object, Object, int, Datatype, Op)} with a count that may exceed an int. */
    public final void scan(@Nullable Object sendbuf, @Nullable Object recvbuf, long count, Datatype type, Op op) {
        CollectiveCalls.scan(this, CallStyle.BLOCK, sendbuf, 0, recvbuf, 0, count, type, op);
    }

    /**
     * Starts {@link #scan(Object, Object, int, Datatype, Op)} and returns at once. Both buffers belong to Baton until
     * the request is complete.
     */
    public final Request iScan(@Nullable Object sendbuf, @Nullable Object recvbuf, long count, Datatype type, Op op) {
        return CollectiveCalls.scan(this, CallStyle.START, sendbuf, 0, recvbuf, 0, count, type, op);
    }

    /**
     * Does {@link #iScan(Object, Object, long, Datatype, Op)} with Open MPI's exact signature, which takes only NIO
     * buffers.
     */
    public final Request iScan(@Nullable Buffer sendbuf, @Nullable Buffer recvbuf, int count, Datatype type, Op op) {
        return CollectiveCalls.scan(this, CallStyle.START, sendbuf, 0, recvbuf, 0, count, type, op);
    }

    /** Does {@link #scan(Object, Object, int, Datatype, Op)} in place: the result replaces the operands. */
    public final void scan(@Nullable Object buf, int count, Datatype type, Op op) {
        CollectiveCalls.scan(this, CallStyle.BLOCK, Collectives.IN_PLACE, 0, buf, 0, count, type, op);
    }

    /** Does {@link #scan(Object, int, Datatype, Op)} with a count that may exceed an int. */
    public final void scan(@Nullable Object buf, long count, Datatype type, Op op) {
        CollectiveCalls.scan(this, CallStyle.BLOCK, Collectives.IN_PLACE, 0, buf, 0, count, type, op);
    }

    /**
     * Starts {@link #scan(Object, int, Datatype, Op)} and returns at once. The buffer belongs to Baton until the
     * request is complete.
     */
    public final Request iScan(@Nullable Object buf, long count, Datatype type, Op op) {
        return CollectiveCalls.scan(this, CallStyle.START, Collectives.IN_PLACE, 0, buf, 0, count, type, op);
    }

    /**
     * Does {@link #iScan(Object, long, Datatype, Op)} with Open MPI's exact signature, which takes only NIO buffers.
     */
    public final Request iScan(@Nullable Buffer buf, int count, Datatype type, Op op) {
        return CollectiveCalls.scan(this, CallStyle.START, Collectives.IN_PLACE, 0, buf, 0, count, type, op);
    }

    /**
     * Gives rank i the reduction of the buffers of ranks 0 to i - 1. Rank 0 gets no result. The call is collective.
     * Both buffers belong to Baton until the call returns.
     *
     * @param sendbuf this rank's operands
     * @param recvbuf the room for the result
     * @param count the number of items at each rank
     * @param type the datatype of one item
     * @param op the operation that combines two items, which must be the same at every rank
     * @throws MPIException {@code ERR_OP} if the operation has been freed or is not defined on the datatype; one of the
     *     <a href="package-summary.html#buffer-errors">errors of a buffer</a>; or one of the
     *     <a href="package-summary.html#collective-errors">errors of collective calls</a>
     */
    public final void exScan(@Nullable Object sendbuf, @Nullable Object recvbuf, int count, Datatype type, Op op) {
        CollectiveCalls.exScan(this, CallStyle.BLOCK, sendbuf, 0, recvbuf, 0, count, type, op);
    }

    /** Does {@link #exScan(Object, Object, int, Datatype, Op)} with a count that may exceed an int. */
    public final void exScan(@Nullable Object sendbuf, @Nullable Object recvbuf, long count, Datatype type, Op op) {
        CollectiveCalls.exScan(this, CallStyle.BLOCK, sendbuf, 0, recvbuf, 0, count, type, op);
    }

    /**
     * Starts {@link #exScan(Object, Object, int, Datatype, Op)} and returns at once. Both buffers belong to Baton until
     * the request is complete.
     */
    public final Request iExScan(@Nullable Object sendbuf, @Nullable Object recvbuf, long count, Datatype type, Op op) {
        return CollectiveCalls.exScan(this, CallStyle.START, sendbuf, 0, recvbuf, 0, count, type, op);
    }

    /**
     * Does {@link #iExScan(Object, Object, long, Datatype, Op)} with Open MPI's exact signature, which takes only NIO
     * buffers.
     */
    public final Request iExScan(@Nullable Buffer sendbuf, @Nullable Buffer recvbuf, int count, Datatype type, Op op) {
        return CollectiveCalls.exScan(this, CallStyle.START, sendbuf, 0, recvbuf, 0, count, type, op);
    }

    /** Does {@link #exScan(Object, Object, int, Datatype, Op)} in place: the result replaces the operands. */
    public final void exScan(@Nullable Object buf, int count, Datatype type, Op op) {
        CollectiveCalls.exScan(this, CallStyle.BLOCK, Collectives.IN_PLACE, 0, buf, 0, count, type, op);
    }

    /** Does {@link #exScan(Object, int, Datatype, Op)} with a count that may exceed an int. */
    public final void exScan(@Nullable Object buf, long count, Datatype type, Op op) {
        CollectiveCalls.exScan(this, CallStyle.BLOCK, Collectives.IN_PLACE, 0, buf, 0, count, type, op);
    }

    /**
     * Starts {@link #exScan(Object, int, Datatype, Op)} and returns at once. The buffer belongs to Baton until the
     * request is complete.
     */
    public final Request iExScan(@Nullable Object buf, long count, Datatype type, Op op) {
        return CollectiveCalls.exScan(this, CallStyle.START, Collectives.IN_PLACE, 0, buf, 0, count, type, op);
    }

    /**
     * Does {@link #iExScan(Object, long, Datatype, Op)} with Open MPI's exact signature, which takes only NIO buffers.
     */
    public final Request iExScan(@Nullable Buffer buf, int count, Datatype type, Op op) {
        return CollectiveCalls.exScan(this, CallStyle.START, Collectives.IN_PLACE, 0, buf, 0, count, type, op);
    }

    /**
     * Opens a port, at which {@link #accept} can wait for another job. The call is not collective.
     *
     * @return the port's name, which is a secret: whoever has it can join, and then send to, this job
     */
    public static String openPort() {
        try {
            return Lifecycle.current().ports().open();
        } catch (RuntimeException e) {
            throw MPI.raise(e);
        }
    }

    /** Does {@link #openPort()}. No hint has any effect. */
    public static String openPort(@Nullable Info info) {
        return openPort();
    }

    /**
     * Closes a port of this process. Calls that wait on it fail.
     *
     * @param name what {@link #openPort()} returned
     * @throws MPIException {@code ERR_PORT} if this process has no open port of that name
     */
    public static void closePort(String name) {
        try {
            Lifecycle.current().ports().close(name);
        } catch (RuntimeException e) {
            throw MPI.raise(e);
        }
    }

    /**
     * Waits until another group calls {@link #connect(String, int)} on a port. The call is collective.
     *
     * @param port the name of a port that the root has opened; only the root's is used
     * @param root the rank of the root, which must be the same at every rank
     * @return an intercommunicator to that group
     * @throws MPIException {@code ERR_PORT} if the root has no such port, or it is closed meanwhile; {@code ERR_ROOT}
     *     for a bad root
     */
    public final Intercomm accept(String port, int root) {
        try {
            return new Intercomm(connector(root).accept(port));
        } catch (RuntimeException e) {
            throw raise(e);
        }
    }

    /** Does {@link #accept(String, int)}. No hint has any effect. */
    public final Intercomm accept(String port, @Nullable Info info, int root) {
        return accept(port, root);
    }

    /**
     * Waits until the group that owns a port accepts this one. The call is collective.
     *
     * @param port the port's name; only the root's is used
     * @param root the rank of the root, which must be the same at every rank
     * @return an intercommunicator to that group
     * @throws MPIException {@code ERR_PORT} if the port cannot be reached, or is closed before it accepts;
     *     {@code ERR_ROOT} for a bad root
     */
    public final Intercomm connect(String port, int root) {
        try {
            return new Intercomm(connector(root).connect(port));
        } catch (RuntimeException e) {
            throw raise(e);
        }
    }

    /** Does {@link #connect(String, int)}. No hint has any effect. */
    public final Intercomm connect(String port, @Nullable Info info, int root) {
        return connect(port, root);
    }

    /**
     * Gives a port a name, which the launcher keeps for {@link #lookupName(String)}. The call is not collective.
     *
     * @param service the name to publish the port under
     * @param port what {@link #openPort()} returned
     * @throws MPIException {@code ERR_SERVICE} if the launcher refuses
     */
    public static void publishName(String service, String port) {
        try {
            NameService.publish(Lifecycle.current().device(), service, port);
        } catch (RuntimeException e) {
            throw MPI.raise(e);
        }
    }

    /** Does {@link #publishName(String, String)}. No hint has any effect. */
    public static void publishName(String service, @Nullable Info info, String port) {
        publishName(service, port);
    }

    /**
     * Removes a name that was published. The call is not collective.
     *
     * @param service the published name
     * @param port ignored
     * @throws MPIException {@code ERR_SERVICE} if the launcher refuses
     */
    public static void unpublishName(String service, String port) {
        try {
            NameService.unpublish(Lifecycle.current().device(), service);
        } catch (RuntimeException e) {
            throw MPI.raise(e);
        }
    }

    /** Does {@link #unpublishName(String, String)}. No hint has any effect. */
    public static void unpublishName(String service, @Nullable Info info, String port) {
        unpublishName(service, port);
    }

    /**
     * Finds a port by the name that it was published under. The call is not collective.
     *
     * @param service the published name
     * @return the port's name, for {@link #connect(String, int)}
     * @throws MPIException {@code ERR_NAME} if no port has that name
     */
    public static String lookupName(String service) {
        try {
            return NameService.lookUp(Lifecycle.current().device(), service);
        } catch (RuntimeException e) {
            throw MPI.raise(e);
        }
    }

    /** Does {@link #lookupName(String)}. No hint has any effect. */
    public static String lookupName(String service, @Nullable Info info) {
        return lookupName(service);
    }

    /**
     * Starts a new job, and waits until its processes have called {@code MPI.Init}. The call is collective. Only the
     * root's command, arguments, count and hints are read.
     *
     * @param command the program to run, such as {@code java}
     * @param argv its arguments; may be null
     * @param maxprocs the number of processes to start
     * @param info hints for the launcher; may be null
     * @param root the rank of the root, which must be the same at every rank
     * @param errcodes receives {@code MPI.SUCCESS} for each new process; may be null
     * @return an intercommunicator to the new job, which finds it by {@link Intercomm#getParent}
     * @throws MPIException {@code ERR_SPAWN} if the job cannot be started or does not call {@code MPI.Init} within
     *     {@code route.timeout}; {@code ERR_ARG} if {@code maxprocs} is below 1; {@code ERR_ROOT} for a bad root
     */
    public final Intercomm spawn(
            String command,
            String @Nullable [] argv,
            int maxprocs,
            @Nullable Info info,
            int root,
            int @Nullable [] errcodes) {
        return spawnMultiple(
                new String[] {command},
                argv == null ? null : new String[][] {argv},
                new int[] {maxprocs},
                new @Nullable Info[] {info},
                root,
                errcodes);
    }

    /** Does {@link #spawn} for several commands, which become one job, with ranks in their order. */
    public final Intercomm spawnMultiple(
            String[] commands,
            String @Nullable [][] argv,
            int[] maxprocs,
            @Nullable Info @Nullable [] info,
            int root,
            int @Nullable [] errcodes) {
        try {
            Communicator children = connector(root).spawn(() -> programs(commands, argv, maxprocs, info));
            if (errcodes != null) {
                Arrays.fill(
                        errcodes, 0, Math.min(errcodes.length, children.remote().size()), ErrorClass.SUCCESS);
            }
            return new Intercomm(children);
        } catch (RuntimeException e) {
            throw raise(e);
        }
    }

    /** The mpiJava form of {@link #split}, which returns Java's null for {@code MPI.UNDEFINED}. */
    public @Nullable Intracomm Split(int colour, int key) {
        try {
            return orNull(new Intracomm(factory().split(colour, key)));
        } catch (RuntimeException e) {
            throw ErrorClass.translate(e);
        }
    }

    /** The mpiJava form of {@link #create}. Outside the group it gives a null communicator whose {@code Rank} is {@code MPI.UNDEFINED}. */
    public Intracomm Create(Group group) {
        try {
            Communicator made = factory().create(group.members());
            return made != null
                    ? new Intracomm(made)
                    : new Intracomm(null) {
                        @Override
                        public int Rank() {
                            return Constants.UNDEFINED;
                        }
                    };
        } catch (RuntimeException e) {
            throw ErrorClass.translate(e);
        }
    }

    /** {@link #Create} as the original mpiJava spells it. */
    public Intracomm Creat(Group group) {
        return Create(group);
    }

    /** The mpiJava form of {@link #createCart}, which returns Java's null outside the grid. */
    public @Nullable Cartcomm Create_cart(int[] dims, boolean[] periods, boolean reorder) {
        try {
            return orNull(new Cartcomm(grid(dims, periods)));
        } catch (RuntimeException e) {
            throw ErrorClass.translate(e);
        }
    }

    /** The mpiJava form of {@link #createGraph}, which returns Java's null outside the graph. */
    public @Nullable Graphcomm Create_graph(int[] index, int[] edges, boolean reorder) {
        try {
            return orNull(new Graphcomm(graph(index, edges)));
        } catch (RuntimeException e) {
            throw ErrorClass.translate(e);
        }
    }

    /** The mpiJava form of {@link #barrier}. */
    public void Barrier() {
        CollectiveCalls.barrier(this, CallStyle.THROW);
    }

    /** Does {@link #bcast(Object, int, Datatype, int)} from an offset, which counts elements. */
    public void Bcast(@Nullable Object buf, int offset, int count, Datatype type, int root) {
        CollectiveCalls.bcast(this, CallStyle.THROW, buf, offset, count, type, root);
    }

    /** Does {@link #gather(Object, int, Datatype, Object, int, Datatype, int)} from offsets, which count elements. */
    public void Gather(
            @Nullable Object sendbuf,
            int sendoffset,
            int sendcount,
            Datatype sendtype,
            @Nullable Object recvbuf,
            int recvoffset,
            int recvcount,
            Datatype recvtype,
            int root) {
        CollectiveCalls.gather(
                this,
                CallStyle.THROW,
                sendbuf,
                sendoffset,
                sendcount,
                sendtype,
                recvbuf,
                recvoffset,
                recvcount,
                recvtype,
                root);
    }

    /**
     * Does {@link #gatherv(Object, int, Datatype, Object, int[], int[], Datatype, int)} from offsets, which count
     * elements.
     */
    public void Gatherv(
            @Nullable Object sendbuf,
            int sendoffset,
            int sendcount,
            Datatype sendtype,
            @Nullable Object recvbuf,
            int recvoffset,
            int[] recvcount,
            int[] rdispls,
            Datatype recvtype,
            int root) {
        CollectiveCalls.gatherv(
                this,
                CallStyle.THROW,
                sendbuf,
                sendoffset,
                sendcount,
                sendtype,
                recvbuf,
                recvoffset,
                recvcount,
                rdispls,
                recvtype,
                root);
    }

    /** Does {@link #scatter(Object, int, Datatype, Object, int, Datatype, int)} from offsets, which count elements. */
    public void Scatter(
            @Nullable Object sendbuf,
            int sendoffset,
            int sendcount,
            Datatype sendtype,
            @Nullable Object recvbuf,
            int recvoffset,
            int recvcount,
            Datatype recvtype,
            int root) {
        CollectiveCalls.scatter(
                this,
                CallStyle.THROW,
                sendbuf,
                sendoffset,
                sendcount,
                sendtype,
                recvbuf,
                recvoffset,
                recvcount,
                recvtype,
                root);
    }

    /**
     * Does {@link #scatterv(Object, int[], int[], Datatype, Object, int, Datatype, int)} from offsets, which count
     * elements.
     */
    public void Scatterv(
            @Nullable Object sendbuf,
            int sendoffset,
            int[] sendcount,
            int[] sdispls,
            Datatype sendtype,
            @Nullable Object recvbuf,
            int recvoffset,
            int recvcount,
            Datatype recvtype,
            int root) {
        CollectiveCalls.scatterv(
                this,
                CallStyle.THROW,
                sendbuf,
                sendoffset,
                sendcount,
                sdispls,
                sendtype,
                recvbuf,
                recvoffset,
                recvcount,
                recvtype,
                root);
    }

    /** Does {@link #allGather(Object, int, Datatype, Object, int, Datatype)} from offsets, which count elements. */
    public void Allgather(
            @Nullable Object sendbuf,
            int sendoffset,
            int sendcount,
            Datatype sendtype,
            @Nullable Object recvbuf,
            int recvoffset,
            int recvcount,
            Datatype recvtype) {
        CollectiveCalls.allGather(
                this,
                CallStyle.THROW,
                sendbuf,
                sendoffset,
                sendcount,
                sendtype,
                recvbuf,
                recvoffset,
                recvcount,
                recvtype);
    }

    /**
     * Does {@link #allGatherv(Object, int, Datatype, Object, int[], int[], Datatype)} from offsets, which count
     * elements.
     */
    public void Allgatherv(
            @Nullable Object sendbuf,
            int sendoffset,
            int sendcount,
            Datatype sendtype,
            @Nullable Object recvbuf,
            int recvoffset,
            int[] recvcount,
            int[] rdispls,
            Datatype recvtype) {
        CollectiveCalls.allGatherv(
                this,
                CallStyle.THROW,
                sendbuf,
                sendoffset,
                sendcount,
                sendtype,
                recvbuf,
                recvoffset,
                recvcount,
                rdispls,
                recvtype);
    }

    /** Does {@link #allToAll(Object, int, Datatype, Object, int, Datatype)} from offsets, which count elements. */
    public void Alltoall(
            @Nullable Object sendbuf,
            int sendoffset,
            int sendcount,
            Datatype sendtype,
            @Nullable Object recvbuf,
            int recvoffset,
            int recvcount,
            Datatype recvtype) {
        CollectiveCalls.allToAll(
                this,
                CallStyle.THROW,
                sendbuf,
                sendoffset,
                sendcount,
                sendtype,
                recvbuf,
                recvoffset,
                recvcount,
                recvtype);
    }

    /**
     * Does {@link #allToAllv(Object, int[], int[], Datatype, Object, int[], int[], Datatype)} from offsets, which count
     * elements.
     */
    public void Alltoallv(
            @Nullable Object sendbuf,
            int sendoffset,
            int[] sendcount,
            int[] sdispls,
            Datatype sendtype,
            @Nullable Object recvbuf,
            int recvoffset,
            int[] recvcount,
            int[] rdispls,
            Datatype recvtype) {
        CollectiveCalls.allToAllv(
                this,
                CallStyle.THROW,
                sendbuf,
                sendoffset,
                sendcount,
                sdispls,
                sendtype,
                recvbuf,
                recvoffset,
                recvcount,
                rdispls,
                recvtype);
    }

    /** Does {@link #reduce(Object, Object, int, Datatype, Op, int)} from offsets, which count elements. */
    public void Reduce(
            @Nullable Object sendbuf,
            int sendoffset,
            @Nullable Object recvbuf,
            int recvoffset,
            int count,
            Datatype type,
            Op op,
            int root) {
        CollectiveCalls.reduce(this, CallStyle.THROW, sendbuf, sendoffset, recvbuf, recvoffset, count, type, op, root);
    }

    /** Does {@link #allReduce(Object, Object, int, Datatype, Op)} from offsets, which count elements. */
    public void Allreduce(
            @Nullable Object sendbuf,
            int sendoffset,
            @Nullable Object recvbuf,
            int recvoffset,
            int count,
            Datatype type,
            Op op) {
        CollectiveCalls.allReduce(this, CallStyle.THROW, sendbuf, sendoffset, recvbuf, recvoffset, count, type, op);
    }

    /** Does {@link #reduceScatter(Object, Object, int[], Datatype, Op)} from offsets, which count elements. */
    public void Reduce_scatter(
            @Nullable Object sendbuf,
            int sendoffset,
            @Nullable Object recvbuf,
            int recvoffset,
            int[] recvcounts,
            Datatype type,
            Op op) {
        CollectiveCalls.reduceScatter(
                this, CallStyle.THROW, sendbuf, sendoffset, recvbuf, recvoffset, recvcounts, type, op);
    }

    /** Does {@link #scan(Object, Object, int, Datatype, Op)} from offsets, which count elements. */
    public void Scan(
            @Nullable Object sendbuf,
            int sendoffset,
            @Nullable Object recvbuf,
            int recvoffset,
            int count,
            Datatype type,
            Op op) {
        CollectiveCalls.scan(this, CallStyle.THROW, sendbuf, sendoffset, recvbuf, recvoffset, count, type, op);
    }

    private static <C extends Comm> @Nullable C orNull(C comm) {
        return comm.isNull() ? null : comm;
    }

    private @Nullable Communicator grid(int[] dims, boolean[] periods) {
        Grid grid = Grid.of(dims, periods, Size());
        return arrange(grid.size(), grid);
    }

    private @Nullable Communicator graph(int[] index, int[] edges) {
        Graph graph = Graph.of(index, edges, Size());
        return arrange(index.length, graph);
    }

    private @Nullable Communicator arrange(int nodes, Topology topology) {
        return factory().arrange(Rank() < nodes ? 0 : Constants.UNDEFINED, topology);
    }

    /** Returns this rank if a topology of so many nodes has a place for it. */
    final int place(int nodes) {
        return Rank() < nodes ? Rank() : Constants.UNDEFINED;
    }

    /** Returns the topology, which must be of this kind. */
    final <K extends Topology> K topology(Class<K> kind) {
        Topology topology = core().topology();
        if (!kind.isInstance(topology)) {
            throw new MPIException(ErrorClass.TOPOLOGY, "this call does not suit the communicator's kind of topology");
        }
        return Objects.requireNonNull(kind.cast(topology));
    }

    private JobConnector connector(int root) {
        return new JobConnector(registry(), Lifecycle.current().ports(), core(), root);
    }

    private static List<Spawner.Program> programs(
            String[] commands, String @Nullable [][] argv, int[] maxprocs, @Nullable Info @Nullable [] info) {
        Checks.atLeast("commands", Checks.given("commands", commands).length, 1);
        Checks.atLeast("maxprocs", Checks.given("maxprocs", maxprocs).length, commands.length);
        List<Spawner.Program> programs = new ArrayList<>();
        for (int i = 0; i < commands.length; i++) {
            if (maxprocs[i] < 1) {
                throw new MPIException(ErrorClass.ARG, "maxprocs is " + maxprocs[i] + ", but must be from 1 up");
            }
            List<String> words = new ArrayList<>(List.of(Checks.given("the command", commands[i])));
            if (argv != null && i < argv.length && argv[i] != null) {
                words.addAll(List.of(argv[i]));
            }
            programs.add(new Spawner.Program(
                    words, maxprocs[i], Info.entries(info != null && i < info.length ? info[i] : null)));
        }
        return programs;
    }
}
