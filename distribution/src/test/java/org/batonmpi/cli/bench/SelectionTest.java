package org.batonmpi.cli.bench;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.batonmpi.cli.bench.rank.BufferKind;
import org.junit.jupiter.api.Test;

class SelectionTest {
    @Test
    void crossesSizesWithOptions() {
        List<Case> rows = Selection.DEFAULTS
                .in(BufferKind.DIRECT, BufferKind.ARRAY)
                .over(" TCP")
                .of(List.of("Echo:64 KiB,1001"));
        assertEquals(
                List.of("echo 64 KiB, direct, tcp", "echo 64 KiB, tcp", "echo 1001 B, direct, tcp", "echo 1001 B, tcp"),
                rows.stream().map(Case::label).toList());
    }

    @Test
    void theWideAndUnseenSuitesHaveEverySubject() {
        assertEquals(
                Set.of(Subject.values()),
                Selection.DEFAULTS.of("wide unseen").stream().map(Case::subject).collect(Collectors.toSet()));
    }

    @Test
    void onlyTheUnseenSuiteHasItsPrograms() {
        List<Case> unseen = Suites.named("unseen");
        assertEquals(
                List.of("unseen"),
                Suites.NAMES.stream()
                        .filter(suite -> Suites.named(suite).stream().anyMatch(unseen::contains))
                        .toList());
    }

    @Test
    void aSuiteLeavesOutWhatCannotTakeTheOptions() {
        assertEquals(
                List.of("allreduce 8 B, 4 ranks", "allreduce 1 MiB, 4 ranks"),
                Selection.DEFAULTS.on(4).in(BufferKind.ARRAY).of("buffers").stream()
                        .map(Case::label)
                        .toList());
    }

    @Test
    void namesMistakes() {
        Map.of(
                        "latancy",
                        "the nearest is latency",
                        "echo:1x",
                        "'1x' is not a size",
                        "allreduce:7",
                        "a multiple of 8",
                        "cg:100",
                        "takes --scale and no size",
                        "match:0",
                        "above zero",
                        "stream:1g",
                        "over the limit")
                .forEach((word, expected) -> {
                    String message = assertThrows(IllegalArgumentException.class, () -> Selection.DEFAULTS.of(word))
                            .getMessage();
                    assertTrue(message.contains(expected), message);
                });
    }
}
