package org.batonmpi.cli.bench.rank;

import mpi.Request;

/** Many messages under way from rank 0 to rank 1, each in a buffer of its own. The time is for one message. */
final class QueueKernels {
    private static final int WINDOW = 64;

    private final Dialect calls;
    private final Toucher toucher;
    private final boolean sender;
    private final MessageBuffer[] out;
    private final MessageBuffer[] in;
    private final MessageBuffer signal;
    private final Request[] requests;

    private QueueKernels(RankCase rankCase, long bytes, int slots) {
        calls = rankCase.calls();
        toucher = rankCase.toucher();
        sender = rankCase.rank() == 0;
        out = MessageBuffer.many(rankCase.kind(), bytes, slots);
        in = MessageBuffer.many(rankCase.kind(), bytes, slots);
        signal = in[0].as(0, in[0].type());
        requests = new Request[slots];
    }

    static Kernel stream(RankCase rankCase) {
        QueueKernels queues = new QueueKernels(rankCase, rankCase.size(), WINDOW);
        return queues.kernel(queues::sendWindow);
    }

    /** For these cases the size is the depth of the queue, and each message is one double. */
    static Kernel deep(RankCase rankCase) {
        QueueKernels queues = new QueueKernels(rankCase, Double.BYTES, (int) rankCase.size());
        return queues.kernel(
                switch (rankCase.name()) {
                    case "match" -> queues::match;
                    case "waitany" -> queues::waitAny;
                    default -> queues::unexpected;
                });
    }

    private Kernel kernel(Runnable step) {
        return Kernel.of(out, in, requests.length, i -> sender ? Kernel.UNTOUCHED : Kernel.pattern(0, i), step);
    }

    private void sendWindow() {
        if (sender) {
            for (int i = 0; i < requests.length; i++) {
                toucher.write(out[i]);
                requests[i] = calls.startSend(out[i], 1, 0);
            }
        } else {
            for (int i = 0; i < requests.length; i++) {
                requests[i] = calls.startReceive(in[i], 0, 0);
            }
        }
        calls.waitAll(requests);
        readAndAnswer();
    }

    private void match() {
        postThenSendInReverse();
        if (!sender) {
            calls.waitAll(requests);
        }
        readAndAnswer();
    }

    private void waitAny() {
        postThenSendInReverse();
        for (int i = 0; !sender && i < requests.length; i++) {
            Request.waitAny(requests);
        }
        readAndAnswer();
    }

    private void postThenSendInReverse() {
        for (int i = 0; !sender && i < requests.length; i++) {
            requests[i] = calls.startReceive(in[i], 0, i);
        }
        signal(!sender);
        for (int i = requests.length - 1; sender && i >= 0; i--) {
            toucher.write(out[i]);
            calls.send(out[i], 1, i);
        }
    }

    private void unexpected() {
        for (int i = 0; sender && i < requests.length; i++) {
            toucher.write(out[i]);
            requests[i] = calls.startSend(out[i], 1, i);
        }
        signal(sender);
        for (int i = requests.length - 1; !sender && i >= 0; i--) {
            calls.receive(in[i], 0, i);
        }
        if (sender) {
            calls.waitAll(requests);
        }
        readAndAnswer();
    }

    private void readAndAnswer() {
        for (int i = 0; !sender && i < in.length; i++) {
            toucher.read(in[i]);
        }
        signal(!sender);
    }

    private void signal(boolean fromHere) {
        int peer = sender ? 1 : 0;
        if (fromHere) {
            calls.send(signal, peer, requests.length);
        } else {
            calls.receive(signal, peer, requests.length);
        }
    }
}
