package org.batonmpi.cli.bench;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;

/**
 * A library and the way to run it.
 *
 * @param stands gives the case that it runs for a row, if any: C has one kind of buffer, for example
 * @param command gives the command line, up to the ranks' arguments, of a job for cases like this one
 */
record Contender(
        String name,
        Family family,
        Function<Case, Optional<Case>> stands,
        Function<Case, List<String>> command,
        Map<String, String> environment) {
    /** What a contender's times are compared as. */
    enum Family {
        BATON,
        C,
        JAVA
    }
}
