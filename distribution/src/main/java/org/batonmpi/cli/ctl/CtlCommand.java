package org.batonmpi.cli.ctl;

import java.io.BufferedReader;
import java.io.Console;
import java.io.EOFException;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.nio.charset.Charset;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.batonmpi.cli.launch.LaunchException;
import org.batonmpi.link.control.JobFile;
import org.batonmpi.shell.report.StatusText;
import org.batonmpi.shell.wire.CtlConnection;
import org.batonmpi.shell.wire.CtlFrame;
import org.batonmpi.spi.Line;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.ScopeType;

/** {@code baton ctl}. Its status is 1 if the job refuses the command, and 2 if it could not be asked. */
@Command(name = "ctl", description = "Inspect or change a running job.", synopsisSubcommandLabel = "COMMAND")
public final class CtlCommand {
    private static final String CLEAR_SCREEN = "\033[H\033[2J";

    @Option(
            names = "--job",
            paramLabel = "ID",
            scope = ScopeType.INHERIT,
            description = "The job, or the start of its id; needed if several run.")
    private String job = "";

    @Option(names = "--rank", paramLabel = "N", scope = ScopeType.INHERIT, description = "Only this rank.")
    private @Nullable Integer rank;

    /** What is done in a conversation. */
    private interface CtlExchange {
        int with(CtlConnection connection) throws IOException;
    }

    /** Made by the parser. */
    public CtlCommand() {}

    @Command(description = "List your running jobs.")
    void jobs() throws InterruptedException {
        List<List<String>> rows = new ArrayList<>(List.of(List.of("JOB", "RANKS", "PID", "PROGRAM")));
        for (JobFile file : JobFinder.startingWith(job, Duration.ZERO)) {
            rows.add(List.of(
                    file.id(),
                    Integer.toString(file.ranks()),
                    Long.toString(file.pid()),
                    file.program().replaceAll("\\p{Cntrl}", " ")));
        }
        System.out.print(StatusText.align(rows));
    }

    @Command(description = "Show routes, providers, counts of messages and bytes, retransmissions and swaps.")
    int status(
            @Option(names = "--json", description = "As JSON, with every counter.") boolean json,
            @Option(names = "--live", description = "Draw the traffic between ranks, every second.") boolean live,
            @Option(names = "--count", paramLabel = "N", description = "Stop --live after N pictures.") int count)
            throws InterruptedException {
        if (live ? json || count < 0 : count != 0) {
            throw new LaunchException(
                    "--count takes a number above zero and needs --live, which cannot go with --json");
        }
        if (!live) {
            return ask(CtlFrame.of("status", chosenRank(), json));
        }
        String between = onTerminal() ? CLEAR_SCREEN : "\n";
        return converse(JobFinder.only(job), 0, connection -> {
            try {
                connection
                        .ask(CtlFrame.of("live", chosenRank(), count))
                        .answer(Duration.ZERO, picture -> show(between + picture));
            } catch (EOFException e) {
                System.out.println("the job has ended");
            }
            return 0;
        });
    }

    @Command(description = "Move the traffic to a netmod.")
    int use(@Parameters(paramLabel = "NAME", description = "A netmod, or auto.") String netmod)
            throws InterruptedException {
        return ask(CtlFrame.of("use", chosenRank(), netmod));
    }

    @Command(description = "Add or upgrade a netmod on every rank, or on none.")
    int install(@Parameters(paramLabel = "JAR", description = "The netmod's bundle.") Path jar)
            throws InterruptedException {
        if (rank != null) {
            throw new LaunchException("install acts on every rank; for one, use felix:install in 'baton ctl shell'");
        }
        byte[] bytes;
        try (InputStream in = new FileInputStream(jar.toFile())) {
            bytes = in.readNBytes(Line.MAX_FRAME_BYTES + 1);
        } catch (IOException e) {
            throw new LaunchException("cannot read " + e.getMessage(), e);
        }
        if (bytes.length > Line.MAX_FRAME_BYTES) {
            throw new LaunchException(jar + " is over the limit of " + (Line.MAX_FRAME_BYTES >> 20) + " MiB");
        }
        return ask(CtlFrame.of("install"), bytes);
    }

    @Command(description = "Show queues, VC states, who waits for whom and where, and deadlocks.")
    int dump() throws InterruptedException {
        return ask(CtlFrame.of("dump", chosenRank()));
    }

    @Command(description = "Open a Gogo prompt in a rank (0 unless --rank is given), or run commands there.")
    int shell(
            @Parameters(paramLabel = "COMMAND", arity = "0..*", description = "A command, in place of the prompt.")
                    @Nullable
                    List<String> words)
            throws InterruptedException {
        int target = Math.max(0, chosenRank());
        return converse(JobFinder.only(job), target, connection -> {
            if (words != null && !words.isEmpty()) {
                return exchange(connection, CtlFrame.of("execute", String.join(" ", words)));
            }
            BufferedReader input = new BufferedReader(
                    new InputStreamReader(System.in, Charset.forName(System.getProperty("stdin.encoding"))));
            String prompt = onTerminal() ? "rank " + target + "> " : "";
            int status = 0;
            show(prompt);
            for (String line = input.readLine();
                    line != null && !line.strip().equals("exit");
                    line = input.readLine()) {
                status |= line.isBlank() ? 0 : exchange(connection, CtlFrame.of("execute", line));
                show(prompt);
            }
            return status;
        });
    }

    private int chosenRank() {
        if (rank != null && rank < 0) {
            throw new LaunchException("--rank is " + rank + ", but ranks count from 0");
        }
        return rank == null ? CtlConnection.ALL_RANKS : rank;
    }

    private int ask(CtlFrame request, byte[]... attachments) throws InterruptedException {
        return converse(JobFinder.only(job), 0, connection -> exchange(connection, request, attachments));
    }

    private static int converse(JobFile file, int target, CtlExchange converse) {
        try (CtlConnection first = CtlConnection.dial(file.address(), file)) {
            if (target == 0) {
                return converse.with(first);
            }
            String address = first.ask(CtlFrame.of("address", target))
                    .answer(Duration.ZERO, CtlCommand::show)
                    .take();
            try (CtlConnection other = CtlConnection.dial(address, file)) {
                return converse.with(other);
            }
        } catch (CtlConnection.RequestRefusedException e) {
            return refused(e);
        } catch (IOException e) {
            throw new LaunchException("job " + file.id() + " does not answer: " + e.getMessage(), e);
        }
    }

    private static int exchange(CtlConnection connection, CtlFrame request, byte[]... attachments) throws IOException {
        try {
            connection.ask(request, attachments).answer(Duration.ZERO, CtlCommand::show);
            return 0;
        } catch (CtlConnection.RequestRefusedException e) {
            return refused(e);
        }
    }

    private static int refused(CtlConnection.RequestRefusedException refusal) {
        System.err.println("baton: " + refusal.getMessage());
        return 1;
    }

    private static void show(String text) {
        System.out.print(text);
        if (System.out.checkError()) {
            throw new LaunchException("standard output is closed");
        }
    }

    @SuppressWarnings("SystemConsoleNull") // Since JDK 25 it is null again when there is no terminal.
    private static boolean onTerminal() {
        Console console = System.console();
        return console != null && console.isTerminal();
    }
}
