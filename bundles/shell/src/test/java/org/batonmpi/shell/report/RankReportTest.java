package org.batonmpi.shell.report;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;

import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.batonmpi.shell.report.RankReport.BlockedThread;
import org.batonmpi.shell.report.RankReport.QueueReport;
import org.batonmpi.shell.report.RankReport.RouteReport;
import org.batonmpi.shell.wire.CtlFrame;
import org.junit.jupiter.api.Test;

class RankReportTest {
    private final Random random = new Random(7);

    @Test
    void survivesTheWire() throws IOException {
        for (int i = 0; i < 200; i++) {
            RankReport report = new RankReport(
                    random.nextInt(),
                    text(),
                    text(),
                    Map.of(text(), text()),
                    some(() -> new RouteReport(text(), text(), text(), text(), some(random::nextLong))),
                    Map.of(text(), random.nextLong()),
                    some(() -> new QueueReport(text(), text(), text())),
                    some(() -> new BlockedThread(
                            text(), text(), some(random::nextInt), random.nextBoolean(), some(this::text))),
                    some(this::text));
            assertEquals(
                    report,
                    RankReport.read(CtlFrame.parse(report.write(new CtlFrame()).bytes())));
        }
    }

    @Test
    void aCutFrameIsAnError() {
        byte[] frame = CtlFrame.of("status").bytes();
        for (int length = 1; length < frame.length; length++) {
            byte[] cut = Arrays.copyOf(frame, length);
            assertThrows(IOException.class, () -> CtlFrame.parse(cut));
        }
    }

    @Test
    void jsonEscapesText() {
        assertEquals(
                "{\"job\":\"j\",\"ranks\":[{\"rank\":1,\"error\":\"a\\u0022\\u005c\\u000a\"}]}\n",
                StatusText.json("j", List.of(RankReport.silent(1, "a\"\\\n"))));
    }

    private String text() {
        return random.ints(random.nextInt(5), 0, 0x3000)
                .mapToObj(Character::toString)
                .collect(Collectors.joining());
    }

    private <T> List<T> some(Supplier<T> item) {
        return Stream.generate(item).limit(random.nextInt(4)).toList();
    }
}
