package org.batonmpi.cli.bench;

import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.Predicate;

/**
 * A library and the way to run it.
 *
 * @param runs tells whether it has a case
 * @param command gives the command line, up to the ranks' arguments, of a job for a case
 */
record Contender(
        String name,
        Family family,
        Predicate<Case> runs,
        Function<Case, List<String>> command,
        Map<String, String> environment) {
    /** What a contender's times are compared as. */
    enum Family {
        BATON("Baton"),
        C("Best C"),
        JAVA("Java peer");

        private final String title;

        Family(String title) {
            this.title = title;
        }

        String title() {
            return title;
        }
    }
}
