package org.batonmpi.provider.software.fabric;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;

import java.lang.foreign.MemorySegment;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import org.batonmpi.provider.fabric.ChannelListener;
import org.batonmpi.provider.fabric.CompletionStatus;
import org.batonmpi.spi.Data;
import org.junit.jupiter.api.Test;

class PayloadMatcherTest implements ChannelListener {
    private final List<String> completions = new ArrayList<>();

    @Test
    void matchesAReceivePostedBeforeDuringOrAfterItsPayload() {
        Random random = new Random(1);
        PayloadMatcher matcher = new PayloadMatcher();
        for (int round = 0; round < 2000; round++) {
            byte[] sent = new byte[random.nextInt(50)];
            random.nextBytes(sent);
            byte[] received = new byte[random.nextInt(60)];
            int postAt = random.nextInt(sent.length + 2) - 1;
            for (int at = -1; at <= sent.length; at++) {
                if (at == postAt) {
                    matcher.post(
                            round | 0xf0000,
                            0xf0000,
                            Data.of(MemorySegment.ofArray(received)),
                            0,
                            received.length,
                            round);
                }
                if (at < 0) {
                    matcher.begin(round, sent.length);
                } else if (at < sent.length) {
                    matcher.append(MemorySegment.ofArray(sent), at, 1);
                }
            }
            matcher.report(this);
            int fitting = Math.min(sent.length, received.length);
            assertEquals(List.of(round + (fitting < sent.length ? " TRUNCATED " : " OK ") + fitting), completions);
            assertArrayEquals(Arrays.copyOf(sent, received.length), received);
            completions.clear();
        }
    }

    @Override
    public void onCompletion(long context, CompletionStatus status, long length) {
        completions.add(context + " " + status + " " + length);
    }

    @Override
    public boolean onMessage(long header, long envelope, MemorySegment payload, long offset, int length) {
        throw new AssertionError();
    }

    @Override
    public void onBroken(String reason) {
        throw new AssertionError(reason);
    }
}
