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

/** A communicator of one group. The calls that make communicators are collective, and never reorder ranks. */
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

    /** Returns the communicator of the ranks that gave this colour, ordered by key; a null one for {@code MPI.UNDEFINED}. */
    public final Intracomm split(int colour, int key) {
        try {
            return new Intracomm(factory().split(colour, key));
        } catch (RuntimeException e) {
            throw raise(e);
        }
    }

    /** Splits by host for {@link #TYPE_SHARED}; returns a null communicator for {@code MPI.UNDEFINED}. */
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

    /** Returns the communicator of a subgroup, or a null one outside it. */
    public final Intracomm create(Group group) {
        try {
            return new Intracomm(factory().create(group.members()));
        } catch (RuntimeException e) {
            throw raise(e);
        }
    }

    /** Does {@link #create}, but only the group's members call. The tag tells apart calls made at the same time. */
    public final Intracomm createGroup(Group group, int tag) {
        try {
            return new Intracomm(factory().createAmong(group.members(), tag));
        } catch (RuntimeException e) {
            throw raise(e);
        }
    }

    /** Lays the first ranks out as a grid, in row-major order. The rest get a null communicator. */
    public final CartComm createCart(int[] dims, boolean[] periods, boolean reorder) {
        try {
            return new CartComm(grid(dims, periods));
        } catch (RuntimeException e) {
            throw raise(e);
        }
    }

    /**
     * Lays the first ranks out as a graph. The rest get a null communicator.
     *
     * @param index for each node, how many neighbours it and the nodes before it have
     * @param edges the neighbours of each node in turn
     */
    public final GraphComm createGraph(int[] index, int[] edges, boolean reorder) {
        try {
            return new GraphComm(graph(index, edges));
        } catch (RuntimeException e) {
            throw raise(e);
        }
    }

    /** Makes a graph of the edges that all ranks give: {@code degrees[i]} of the destinations belong to {@code sources[i]}. */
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

    /** Makes a distributed graph without weights. */
    public final GraphComm createDistGraph(
            int[] sources, int[] degrees, int[] destinations, @Nullable Info info, boolean reorder) {
        return createDistGraph(sources, degrees, destinations, null, info, reorder);
    }

    /** Makes a graph in which each rank gives its own incoming and outgoing edges. */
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

    /** Makes a graph of each rank's own edges, without weights. */
    public final GraphComm createDistGraphAdjacent(
            int[] sources, int[] destinations, @Nullable Info info, boolean reorder) {
        return createDistGraphAdjacent(sources, null, destinations, null, info, reorder);
    }

    /** Returns a communicator of the living members, in their old order. All of them call it; it works when revoked. */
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
     * Returns the bitwise AND of the flags of all members that lived to give one, the same at every survivor. All living
     * members call it; it works when some are dead, or die meanwhile, and when revoked.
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

    /** Gives rank i the reduction of ranks 0 to i. */
    public final void scan(@Nullable Object sendbuf, @Nullable Object recvbuf, int count, Datatype type, Op op) {
        CollectiveCalls.scan(this, CallStyle.BLOCK, sendbuf, 0, recvbuf, 0, count, type, op);
    }

    /** Does {@link #scan(Object, Object, int, Datatype, Op)} with a count that may exceed an int. */
    public final void scan(@Nullable Object sendbuf, @Nullable Object recvbuf, long count, Datatype type, Op op) {
        CollectiveCalls.scan(this, CallStyle.BLOCK, sendbuf, 0, recvbuf, 0, count, type, op);
    }

    /** Starts {@link #scan(Object, Object, int, Datatype, Op)}. */
    public final Request iScan(@Nullable Object sendbuf, @Nullable Object recvbuf, long count, Datatype type, Op op) {
        return CollectiveCalls.scan(this, CallStyle.START, sendbuf, 0, recvbuf, 0, count, type, op);
    }

    /** The same, with Open MPI's exact signature. */
    public final Request iScan(@Nullable Buffer sendbuf, @Nullable Buffer recvbuf, int count, Datatype type, Op op) {
        return CollectiveCalls.scan(this, CallStyle.START, sendbuf, 0, recvbuf, 0, count, type, op);
    }

    /** Scans in place. */
    public final void scan(@Nullable Object buf, int count, Datatype type, Op op) {
        CollectiveCalls.scan(this, CallStyle.BLOCK, Collectives.IN_PLACE, 0, buf, 0, count, type, op);
    }

    /** Does {@link #scan(Object, int, Datatype, Op)} with a count that may exceed an int. */
    public final void scan(@Nullable Object buf, long count, Datatype type, Op op) {
        CollectiveCalls.scan(this, CallStyle.BLOCK, Collectives.IN_PLACE, 0, buf, 0, count, type, op);
    }

    /** Starts {@link #scan(Object, int, Datatype, Op)}. */
    public final Request iScan(@Nullable Object buf, long count, Datatype type, Op op) {
        return CollectiveCalls.scan(this, CallStyle.START, Collectives.IN_PLACE, 0, buf, 0, count, type, op);
    }

    /** The same, with Open MPI's exact signature. */
    public final Request iScan(@Nullable Buffer buf, int count, Datatype type, Op op) {
        return CollectiveCalls.scan(this, CallStyle.START, Collectives.IN_PLACE, 0, buf, 0, count, type, op);
    }

    /** Gives rank i the reduction of ranks 0 to i - 1, and rank 0 nothing. */
    public final void exScan(@Nullable Object sendbuf, @Nullable Object recvbuf, int count, Datatype type, Op op) {
        CollectiveCalls.exScan(this, CallStyle.BLOCK, sendbuf, 0, recvbuf, 0, count, type, op);
    }

    /** Does {@link #exScan(Object, Object, int, Datatype, Op)} with a count that may exceed an int. */
    public final void exScan(@Nullable Object sendbuf, @Nullable Object recvbuf, long count, Datatype type, Op op) {
        CollectiveCalls.exScan(this, CallStyle.BLOCK, sendbuf, 0, recvbuf, 0, count, type, op);
    }

    /** Starts {@link #exScan(Object, Object, int, Datatype, Op)}. */
    public final Request iExScan(@Nullable Object sendbuf, @Nullable Object recvbuf, long count, Datatype type, Op op) {
        return CollectiveCalls.exScan(this, CallStyle.START, sendbuf, 0, recvbuf, 0, count, type, op);
    }

    /** The same, with Open MPI's exact signature. */
    public final Request iExScan(@Nullable Buffer sendbuf, @Nullable Buffer recvbuf, int count, Datatype type, Op op) {
        return CollectiveCalls.exScan(this, CallStyle.START, sendbuf, 0, recvbuf, 0, count, type, op);
    }

    /** Scans exclusively in place. */
    public final void exScan(@Nullable Object buf, int count, Datatype type, Op op) {
        CollectiveCalls.exScan(this, CallStyle.BLOCK, Collectives.IN_PLACE, 0, buf, 0, count, type, op);
    }

    /** Does {@link #exScan(Object, int, Datatype, Op)} with a count that may exceed an int. */
    public final void exScan(@Nullable Object buf, long count, Datatype type, Op op) {
        CollectiveCalls.exScan(this, CallStyle.BLOCK, Collectives.IN_PLACE, 0, buf, 0, count, type, op);
    }

    /** Starts {@link #exScan(Object, int, Datatype, Op)}. */
    public final Request iExScan(@Nullable Object buf, long count, Datatype type, Op op) {
        return CollectiveCalls.exScan(this, CallStyle.START, Collectives.IN_PLACE, 0, buf, 0, count, type, op);
    }

    /** The same, with Open MPI's exact signature. */
    public final Request iExScan(@Nullable Buffer buf, int count, Datatype type, Op op) {
        return CollectiveCalls.exScan(this, CallStyle.START, Collectives.IN_PLACE, 0, buf, 0, count, type, op);
    }

    /** Opens a port for {@link #accept}. Its name is a secret: whoever has it can join, and then send to, this job. */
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

    /** Closes a port of this process. Calls that wait on it fail. */
    public static void closePort(String name) {
        try {
            Lifecycle.current().ports().close(name);
        } catch (RuntimeException e) {
            throw MPI.raise(e);
        }
    }

    /** Waits for a group to {@link #connect} to a port that the root opened, and returns the communicator to it. */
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

    /** Waits until the port that the root names accepts this group, and returns the communicator to its group. */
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

    /** Gives a port a name, which the launcher keeps for {@link #lookupName}. */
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

    /** Removes a published name. */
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

    /** Returns the port that is published under a name; {@code MPI.ERR_NAME} if there is none. */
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
     * Starts a job, and returns the communicator to it once it has called {@code MPI.Init}. Only the root's command,
     * arguments, count and hints are read.
     *
     * @param errcodes receives {@code MPI.SUCCESS} for each new process; may be null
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

    /** Returns once every rank has called it. */
    public void Barrier() {
        CollectiveCalls.barrier(this, CallStyle.THROW);
    }

    /** Copies the root's items into everyone else's buffer. */
    public void Bcast(@Nullable Object buf, int offset, int count, Datatype type, int root) {
        CollectiveCalls.bcast(this, CallStyle.THROW, buf, offset, count, type, root);
    }

    /** Collects one block from each rank at the root. */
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

    /** Collects blocks of different sizes at the root. */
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

    /** Deals the root's blocks out in rank order. */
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

    /** Deals out blocks of different sizes. */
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

    /** Gives every rank one block from each. */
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

    /** Gives every rank blocks of different sizes from all. */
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

    /** Sends block j of rank i to be block i of rank j. */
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

    /** Exchanges blocks of different sizes between all ranks. */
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

    /** Combines the ranks' items, leaving the result at the root. */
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

    /** Combines the ranks' items, and gives all of them the result. */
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

    /** Reduces, and gives rank i {@code recvcounts[i]} items of the result. */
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

    /** Gives rank i the reduction of ranks 0 to i. */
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
