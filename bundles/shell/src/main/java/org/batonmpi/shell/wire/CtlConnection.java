package org.batonmpi.shell.wire;

import java.io.IOException;
import java.time.Duration;
import java.util.HexFormat;
import java.util.function.Consumer;
import org.batonmpi.link.control.ControlAddress;
import org.batonmpi.link.control.Dialler;
import org.batonmpi.link.control.JobFile;
import org.batonmpi.spi.Line;

/**
 * A line to a rank's {@code ctl} service. The caller sends a request, whose first field names it. The rank answers
 * with any number of texts to print, then with a result or a refusal. More requests may follow.
 *
 * <pre>
 * status RANK JSON | live RANK COUNT | dump RANK | use RANK NETMOD | install (then the jar)   on the whole job
 * address RANK                                                                               where that rank listens
 * execute LINE                                                                               Gogo, in this rank
 * report QUEUES | move NETMOD | stage (then the jar) | start | restore PASS | commit | undo   between ranks
 * </pre>
 */
public final class CtlConnection implements AutoCloseable {
    private static final Duration PATIENCE = Duration.ofSeconds(10);

    /** In place of a rank, stands for all. */
    public static final int ALL_RANKS = -1;

    private static final String TEXT = "text";
    private static final String DONE = "done";
    private static final String REFUSED = "refused";

    private final Line line;

    /** The rank understood the request and could not do it. The conversation can go on. */
    public static final class RequestRefusedException extends IOException {
        RequestRefusedException(String reason) {
            super(reason);
        }
    }

    /** Takes over a line. */
    public CtlConnection(Line line) {
        this.line = line;
    }

    /** Opens one with the rank that listens at an address. */
    public static CtlConnection dial(String address, byte[] secret) throws IOException {
        return new CtlConnection(Dialler.dial(ControlAddress.parse(address), JobFile.SERVICE, secret, PATIENCE));
    }

    /** Opens one with the rank of a job that listens at an address. */
    public static CtlConnection dial(String address, JobFile job) throws IOException {
        return dial(address, HexFormat.of().parseHex(job.secret()));
    }

    /** Sends a request and what goes with it. */
    public CtlConnection ask(CtlFrame request, byte[]... attachments) throws IOException {
        line.send(request.bytes());
        for (byte[] attachment : attachments) {
            line.send(attachment);
        }
        return this;
    }

    /** Hands on the texts of the answer, and returns its result. A limit of zero waits for ever. */
    public CtlFrame answer(Duration limit, Consumer<String> texts) throws IOException {
        line.timeout(limit);
        while (true) {
            CtlFrame reply = CtlFrame.parse(line.receive());
            switch (reply.take()) {
                case TEXT -> texts.accept(reply.take());
                case DONE -> {
                    return reply;
                }
                default -> throw new RequestRefusedException(reply.take());
            }
        }
    }

    /** Waits for the next request, or for what goes with one. */
    public byte[] receive() throws IOException {
        line.timeout(Duration.ZERO);
        return line.receive();
    }

    /** Sends a text for the caller to print. */
    public void print(String text) throws IOException {
        line.send(CtlFrame.of(TEXT, text).bytes());
    }

    /** Returns an empty result, to add to and to {@link #finish} with. */
    public static CtlFrame result() {
        return CtlFrame.of(DONE);
    }

    /** Returns a refusal, to {@link #finish} with. */
    public static CtlFrame refusal(String reason) {
        return CtlFrame.of(REFUSED, reason);
    }

    /** Ends an answer. */
    public void finish(CtlFrame ending) throws IOException {
        line.send(ending.bytes());
    }

    @Override
    public void close() {
        line.close();
    }
}
