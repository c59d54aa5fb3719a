package org.batonmpi.cli.bench;

import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.SequencedSet;
import java.util.stream.Stream;
import org.batonmpi.cli.bench.rank.BufferKind;
import org.batonmpi.spi.Spelling;

/**
 * Turns words such as {@code echo:64k,1m} and {@code headline} into cases: every size with every buffer kind, netmod
 * and number of ranks. An empty list leaves the choice to the suite or the subject.
 */
record Selection(List<BufferKind> buffers, List<String> netmods, List<Integer> ranks) {
    static final Selection DEFAULTS = new Selection(List.of(), List.of(), List.of());

    /** Returns the cases of words that spaces separate. */
    List<Case> of(String words) {
        return of(List.of(words.split(" ")));
    }

    List<Case> of(List<String> words) {
        SequencedSet<Case> cases = new LinkedHashSet<>();
        for (String typed : words) {
            String word = typed.strip().toLowerCase(Locale.ROOT);
            if (Suites.NAMES.contains(word)) {
                Suites.named(word).forEach(row -> cases.addAll(narrow(row)));
                continue;
            }
            String[] parts = word.split(":", 2);
            Subject subject = subject(parts[0]);
            List<Long> sizes = parts.length == 1
                    ? List.of(subject.defaultSize())
                    : Stream.of(parts[1].split(",", -1)).map(Sizes::parse).toList();
            for (long size : sizes) {
                List<BufferKind> kinds = or(buffers, subject.traits().buffers().getFirst());
                cases.addAll(cross(
                        subject, size, kinds, or(netmods, subject.defaultNetmod()), or(ranks, subject.defaultRanks())));
            }
        }
        return List.copyOf(cases);
    }

    Selection in(BufferKind... kinds) {
        return new Selection(List.of(kinds), netmods, ranks);
    }

    Selection over(String... names) {
        return new Selection(buffers, List.of(names), ranks);
    }

    Selection on(Integer... counts) {
        return new Selection(buffers, netmods, List.of(counts));
    }

    /** Applies the choices to a row of a suite, leaving out what its subject cannot take. */
    private List<Case> narrow(Case row) {
        Traits traits = row.subject().traits();
        List<BufferKind> kinds = or(buffers, row.buffer()).stream()
                .filter(traits.buffers()::contains)
                .toList();
        List<Integer> counts = or(ranks, row.ranks()).stream()
                .filter(count -> count <= 2 || !traits.pair())
                .toList();
        return cross(row.subject(), row.size(), kinds, or(netmods, row.netmod()), counts);
    }

    private static List<Case> cross(
            Subject subject, long size, List<BufferKind> kinds, List<String> names, List<Integer> counts) {
        List<Case> cases = new ArrayList<>();
        for (int count : counts) {
            for (String name : names) {
                for (BufferKind kind : kinds) {
                    cases.add(new Case(subject, size, kind, name.strip().toLowerCase(Locale.ROOT), count));
                }
            }
        }
        return cases;
    }

    private static <T> List<T> or(List<T> chosen, T otherwise) {
        return chosen.isEmpty() ? List.of(otherwise) : chosen;
    }

    private static Subject subject(String name) {
        List<String> known = new ArrayList<>(Suites.NAMES);
        for (Subject subject : Subject.values()) {
            if (subject.toString().equals(name)) {
                return subject;
            }
            known.add(subject.toString());
        }
        throw new IllegalArgumentException("no case or suite is called '" + name + "'; the nearest is "
                + Spelling.nearest(name, known) + ", and --list shows them all");
    }
}
