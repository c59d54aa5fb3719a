package org.batonmpi.cli.bench.rank;

import java.lang.foreign.MemorySegment;
import java.nio.Buffer;
import java.util.function.LongToIntFunction;
import mpi.Datatype;
import mpi.Intracomm;
import mpi.MPI;
import mpi.Message;
import mpi.Prequest;
import mpi.Status;

/** One message at a time between ranks 0 and 1. The time is for one way. */
final class PingPongKernels {
    private static final int STRIDE = 16;

    private final Intracomm world = MPI.COMM_WORLD;
    private final RankCase rankCase;
    private final Toucher toucher;
    private final int peer;

    PingPongKernels(RankCase rankCase) {
        this.rankCase = rankCase;
        toucher = rankCase.toucher();
        peer = rankCase.peer();
    }

    Kernel latency() {
        return plain(rankCase.block(), rankCase.block(), this::fromPeer);
    }

    Kernel echo() {
        MessageBuffer block = rankCase.block();
        return plain(block, block, i -> Kernel.pattern(0, i));
    }

    Kernel strided() {
        int count = (int) (rankCase.size() / Double.BYTES);
        MessageBuffer block = MessageBuffer.of(rankCase.kind(), rankCase.size() * STRIDE)
                .as(1, rankCase.calls().strided(count, STRIDE));
        return plain(block, block, i -> Kernel.pattern(i % STRIDE == 0 ? 0 : rankCase.rank(), i));
    }

    /** A vector of an indexed type: elements 0, 2 and 3 of every 8. */
    Kernel nested() {
        int count = (int) (rankCase.size() / Double.BYTES / 3);
        Datatype indexed = Datatype.createIndexed(new int[] {1, 2}, new int[] {0, 2}, MPI.DOUBLE);
        Datatype type = Datatype.createVector(count, 1, 2, indexed);
        type.commit();
        MessageBuffer block =
                MessageBuffer.of(rankCase.kind(), count * 8L * Double.BYTES).as(1, type);
        return plain(block, block, i -> Kernel.pattern(i % 8 < 4 && i % 8 != 1 ? 0 : rankCase.rank(), i));
    }

    /** One array of doubles as a serialised object. */
    Kernel object() {
        MessageBuffer out = rankCase.block();
        MessageBuffer in = rankCase.block();
        Object[] received = new Object[1];
        MessageBuffer sending = new MessageBuffer(new Object[] {out.buffer()}, out.memory(), out.view(), 1, MPI.OBJECT);
        MessageBuffer receiving = new MessageBuffer(received, in.memory(), in.view(), 1, MPI.OBJECT);
        Runnable send = () -> {
            toucher.write(out);
            rankCase.calls().send(sending, peer, 0);
        };
        Runnable receive = () -> {
            rankCase.calls().receive(receiving, peer, 0);
            toucher.readMemory(received[0]);
        };
        return inTurn(out, in, send, receive)
                .readingBack(() -> in.view().copyFrom(MemorySegment.ofArray((double[]) received[0])));
    }

    Kernel synchronous() {
        MessageBuffer out = rankCase.block();
        MessageBuffer in = rankCase.block();
        return custom(
                out,
                in,
                () -> world.sSend(out.buffer(), out.count(), out.type(), peer, 0),
                () -> rankCase.calls().receive(in, peer, 0));
    }

    Kernel exchange() {
        MessageBuffer out = rankCase.block();
        MessageBuffer in = rankCase.block();
        int count = out.count();
        Datatype type = out.type();
        Runnable step = () -> {
            toucher.write(out);
            world.sendRecv(out.buffer(), count, type, peer, 0, in.buffer(), count, type, peer, 0);
            toucher.read(in);
        };
        return Kernel.of(out, in, 1, this::fromPeer, step);
    }

    Kernel probe() {
        MessageBuffer out = rankCase.block();
        MessageBuffer in = rankCase.block();
        return custom(out, in, () -> rankCase.calls().send(out, peer, 0), () -> {
            Status status = world.probe(MPI.ANY_SOURCE, MPI.ANY_TAG);
            rankCase.calls().receive(in, status.getSource(), status.getTag());
        });
    }

    Kernel matchedProbe() {
        MessageBuffer out = rankCase.block();
        MessageBuffer in = rankCase.block();
        return custom(out, in, () -> rankCase.calls().send(out, peer, 0), () -> {
            Message message = new Message();
            message.mProbe(peer, 0, world);
            message.mRecv(in.buffer(), in.count(), in.type());
        });
    }

    Kernel persistent() {
        MessageBuffer out = rankCase.block();
        MessageBuffer in = rankCase.block();
        Prequest send = world.sendInit((Buffer) out.buffer(), out.count(), out.type(), peer, 0);
        Prequest receive = world.recvInit((Buffer) in.buffer(), in.count(), in.type(), peer, 0);
        return custom(out, in, () -> startAndWait(send), () -> startAndWait(receive))
                .closing(() -> {
                    send.free();
                    receive.free();
                });
    }

    private static void startAndWait(Prequest request) {
        request.start();
        request.waitFor();
    }

    /** Returns one round trip. */
    Runnable turns(MessageBuffer out, MessageBuffer in) {
        return turns(out, in, 0);
    }

    Runnable turns(MessageBuffer out, MessageBuffer in, int tag) {
        Dialect calls = rankCase.calls();
        if (rankCase.rank() == 0) {
            return () -> {
                toucher.write(out);
                calls.send(out, 1, tag);
                calls.receive(in, 1, tag);
                toucher.read(in);
            };
        }
        return () -> {
            calls.receive(in, 0, tag);
            toucher.read(in);
            toucher.write(out);
            calls.send(out, 0, tag);
        };
    }

    int fromPeer(long element) {
        return Kernel.pattern(peer, element);
    }

    private Kernel plain(MessageBuffer out, MessageBuffer in, LongToIntFunction expected) {
        return Kernel.of(out, in, 2, expected, turns(out, in));
    }

    private Kernel custom(MessageBuffer out, MessageBuffer in, Runnable send, Runnable receive) {
        Runnable writeAndSend = () -> {
            toucher.write(out);
            send.run();
        };
        Runnable receiveAndRead = () -> {
            receive.run();
            toucher.read(in);
        };
        return inTurn(out, in, writeAndSend, receiveAndRead);
    }

    private Kernel inTurn(MessageBuffer out, MessageBuffer in, Runnable send, Runnable receive) {
        Runnable first = rankCase.rank() == 0 ? send : receive;
        Runnable second = rankCase.rank() == 0 ? receive : send;
        return Kernel.of(out, in, 2, this::fromPeer, () -> {
            first.run();
            second.run();
        });
    }
}
