package org.batonmpi.jobs.api;

import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.StringJoiner;
import java.util.stream.IntStream;
import mpi.Cartcomm;
import mpi.Datatype;
import mpi.Graphcomm;
import mpi.Group;
import mpi.Intracomm;
import mpi.MPI;
import mpi.Op;
import mpi.Prequest;
import mpi.Request;
import mpi.ShiftParms;
import mpi.Status;
import mpi.User_function;

/** Goes through the mpiJava dialect on four ranks, and prints what each saw. It also compiles against MPJ Express. */
public final class MpiJavaTour {
    private static final List<String> NAMES = new ArrayList<>();
    private static final List<String> SEEN = new ArrayList<>();
    private static Intracomm world;
    private static int rank;
    private static int next;
    private static int previous;

    private MpiJavaTour() {}

    public static void main(String[] args) {
        String[] own = MPI.Init(args);
        world = MPI.COMM_WORLD;
        rank = world.Rank();
        next = (rank + 1) % 4;
        previous = (rank + 3) % 4;
        note("arguments", args.length, own);
        messages();
        requests();
        datatypes();
        collectives();
        reductions();
        communicators();
        Object[] all = new Object[4];
        world.Gather(new Object[] {SEEN.toArray(new String[0])}, 0, 1, MPI.OBJECT, all, 0, 1, MPI.OBJECT, 0);
        for (int i = 0; rank == 0 && i < NAMES.size(); i++) {
            StringJoiner line = new StringJoiner(" | ", NAMES.get(i) + ": ", "");
            for (Object seen : all) {
                line.add(((String[]) seen)[i]);
            }
            System.out.println(line);
        }
        MPI.Finalize();
    }

    private static void note(String name, Object... values) {
        NAMES.add(name);
        SEEN.add(Arrays.deepToString(values).replace(",", ""));
    }

    private static int[] numbers(int count) {
        return IntStream.range(10 * rank, 10 * rank + count).toArray();
    }

    private static void messages() {
        int[] in = new int[5];
        Request sent = world.Isend(numbers(4), 1, 2, MPI.INT, next, rank);
        Status status = world.Recv(in, 2, 3, MPI.INT, MPI.ANY_SOURCE, MPI.ANY_TAG);
        note("Recv", in, status.source, status.tag, status.Get_count(MPI.INT));
        sent.Wait();
        world.Barrier();
        char[] text = ("rank" + rank).toCharArray();
        world.Sendrecv_replace(text, 4, 1, MPI.CHAR, next, 5, previous, 5);
        note("Sendrecv_replace", new String(text));
        sent = world.Isend(
                new Object[] {"skipped", new int[] {rank}, new ArrayList<>(Arrays.asList("x", rank))},
                1,
                2,
                MPI.OBJECT,
                next,
                6);
        Object[] objects = new Object[world.Probe(previous, 6).Get_count(MPI.OBJECT)];
        world.Recv(objects, 0, objects.length, MPI.OBJECT, previous, 6);
        sent.Wait();
        note("objects", objects);
        MPI.Buffer_attach(ByteBuffer.allocate(1000));
        world.Bsend(new boolean[] {rank % 2 == 0}, 0, 1, MPI.BOOLEAN, next, 7);
        boolean[] flag = new boolean[1];
        world.Recv(flag, 0, 1, MPI.BOOLEAN, previous, 7);
        MPI.Buffer_detach();
        note("Bsend", flag[0]);
    }

    private static void requests() {
        int[] data = numbers(2);
        int[] in = new int[2];
        Request send = world.Isend(data, 0, 2, MPI.INT, next, 8);
        data[0] = -1;
        Status status = Request.Waitany(new Request[] {world.Irecv(in, 0, 2, MPI.INT, previous, 8)});
        send.Wait();
        note("Isend", in, status.index, status.source);
        Prequest[] both = {
            world.Recv_init(in, 1, 1, MPI.INT, next, 9), world.Send_init(data, 1, 1, MPI.INT, previous, 9)
        };
        for (int round = 0; round < 2; round++) {
            data[1] += 100;
            Prequest.Startall(both);
            both[0].Wait();
            both[1].Wait();
            note("persistent", in[1]);
        }
    }

    private static void datatypes() {
        Datatype vector = Datatype.Vector(2, 2, 3, MPI.INT);
        Datatype indexed = Datatype.Indexed(new int[] {1, 3}, new int[] {0, 2}, MPI.INT);
        vector.Commit();
        indexed.Commit();
        int[] in = new int[6];
        world.Sendrecv(numbers(6), 1, 1, vector, next, 10, in, 0, 4, MPI.INT, previous, 10);
        note("Vector", in, vector.Extent(), vector.Size());
        in = new int[6];
        world.Sendrecv(numbers(4), 0, 4, MPI.INT, next, 11, in, 1, 1, indexed, previous, 11);
        note("Indexed", in, indexed.Extent(), indexed.Lb(), indexed.Ub());
    }

    private static void collectives() {
        int[] counts = {1, 2, 1, 1};
        int[] places = {0, 1, 3, 4};
        int[] data = numbers(3);
        world.Bcast(data, 1, 2, MPI.INT, 2);
        note("Bcast", data);
        int[] in = new int[5];
        world.Gatherv(numbers(3), 1, counts[rank], MPI.INT, in, 0, counts, places, MPI.INT, 1);
        note("Gatherv", (Object) (rank == 1 ? in : null));
        in = new int[3];
        world.Scatter(numbers(9), 1, 2, MPI.INT, in, 1, 2, MPI.INT, 3);
        note("Scatter", in);
        in = new int[2];
        world.Scatterv(numbers(5), 0, counts, places, MPI.INT, in, 0, counts[rank], MPI.INT, 0);
        note("Scatterv", in);
        String[] words = new String[4];
        world.Allgather(new String[] {"w" + rank}, 0, 1, MPI.OBJECT, words, 0, 1, MPI.OBJECT);
        note("Allgather", (Object) words);
        in = new int[5];
        world.Allgatherv(numbers(2), 0, counts[rank], MPI.INT, in, 0, counts, places, MPI.INT);
        note("Allgatherv", in);
        in = new int[5];
        world.Alltoall(numbers(5), 1, 1, MPI.INT, in, 1, 1, MPI.INT);
        note("Alltoall", in);
    }

    private static void reductions() {
        int[] in = new int[2];
        world.Allreduce(numbers(2), 0, in, 0, 2, MPI.INT, MPI.SUM);
        note("Allreduce", in);
        in = new int[2];
        world.Reduce(new int[] {rank % 3, rank}, 0, in, 0, 1, MPI.INT2, MPI.MAXLOC, 0);
        note("MAXLOC", (Object) (rank == 0 ? in : null));
        in = new int[1];
        world.Scan(numbers(1), 0, in, 0, 1, MPI.INT, MPI.SUM);
        note("Scan", in);
        in = new int[4];
        world.Reduce_scatter(numbers(4), 0, in, 0, new int[] {1, 1, 1, 1}, MPI.INT, MPI.MAX);
        note("Reduce_scatter", in[0]);
        Op or = new Op(
                new User_function() {
                    @Override
                    public void Call(
                            Object from, int fromOffset, Object into, int intoOffset, int count, Datatype type) {
                        for (int i = 0; i < count; i++) {
                            ((int[]) into)[intoOffset + i] |= ((int[]) from)[fromOffset + i];
                        }
                    }
                },
                true);
        in = new int[1];
        world.Allreduce(new int[] {1 << rank}, 0, in, 0, 1, MPI.INT, or);
        note("User_function", in);
    }

    private static void communicators() {
        Intracomm half = world.Split(rank % 2, -rank);
        note("Split", half.Rank(), half.Size());
        Group some = world.Group().Incl(new int[] {3, 1});
        Intracomm made = world.Create(some);
        note(
                "Create",
                some.Size(),
                made.Rank() == MPI.UNDEFINED ? "outside" : made.Rank(),
                Group.Union(some, world.Group()).Rank());
        Cartcomm grid = world.Create_cart(new int[] {2, 2}, new boolean[] {true, true}, false);
        ShiftParms shift = grid.Shift(0, 1);
        note(
                "Create_cart",
                grid.Get().coords,
                grid.Rank(new int[] {1, 0}),
                shift.rank_source,
                shift.rank_dest,
                grid.Topo_test() == MPI.CART);
        Graphcomm graph = world.Create_graph(new int[] {2, 3, 4, 6}, new int[] {1, 3, 0, 3, 0, 2}, false);
        note("Create_graph", graph.Neighbours(rank));
    }
}
