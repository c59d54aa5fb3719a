package org.batonmpi.pmi;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.locks.LockSupport;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

@Timeout(60)
class SlurmExchangeTest implements LauncherStream {
    private static final Map<String, String> REPLIES = Map.of(
            "init", "response_to_init rc=0",
            "get_my_kvsname", "my_kvsname kvsname=1.0",
            "get_appnum", "appnum appnum=0",
            "get", "get_result rc=0 value=zAQID",
            "put", "put_result rc=0",
            "barrier_in", "barrier_out");

    /** The commands that the server has not read yet. */
    private final List<String> unread = new CopyOnWriteArrayList<>();

    private final List<String> overlaps = new CopyOnWriteArrayList<>();

    private volatile boolean joined;

    @Override
    public synchronized void write(byte[] bytes) {
        unread.add(new String(bytes, StandardCharsets.UTF_8).split("[= \n]")[1]);
        if (unread.size() > 1) {
            overlaps.add(unread.toString());
        }
    }

    /** Answers late, so that another thread has time to write. */
    @Override
    public int read(byte[] into) {
        LockSupport.parkNanos(500_000);
        String command = unread.removeFirst();
        String text = "cmd=" + (command.equals("get") && !joined ? "get_result rc=-1" : REPLIES.get(command)) + "\n";
        joined |= command.equals("get_appnum");
        System.arraycopy(text.getBytes(StandardCharsets.UTF_8), 0, into, 0, text.length());
        return text.length();
    }

    @Test
    void requestsOfSeveralThreadsNeverOverlap() throws Exception {
        LauncherClient client = join();
        List<Callable<Void>> calls = new ArrayList<>();
        for (int i = 0; i < 90; i++) {
            int kind = i % 3;
            calls.add(() -> {
                switch (kind) {
                    case 0 -> client.barrier();
                    case 1 -> client.put("key", new byte[1]);
                    default -> assertArrayEquals(new byte[] {1, 2, 3}, client.get(0, "key"));
                }
                return null;
            });
        }
        try (ExecutorService threads = Executors.newFixedThreadPool(6)) {
            for (Future<Void> call : threads.invokeAll(calls)) {
                call.get();
            }
        }
        assertEquals(List.of(), overlaps);
    }

    @Test
    void nothingFollowsAnAbort() throws IOException {
        LauncherClient client = join();
        client.abort(3, "a test");
        assertThrows(IOException.class, () -> client.get(0, "key"));
        assertEquals(List.of("abort"), unread);
    }

    private LauncherClient join() throws IOException {
        Map<String, String> variables = Map.of("PMI_RANK", "0", "PMI_SIZE", "1", "SLURM_STEP_ID", "0");
        return ClusterClient.join(this, new LaunchEnvironment(variables));
    }
}
