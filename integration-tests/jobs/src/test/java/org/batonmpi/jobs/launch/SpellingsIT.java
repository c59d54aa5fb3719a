package org.batonmpi.jobs.launch;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.util.List;
import java.util.stream.Stream;
import org.batonmpi.harness.Command;
import org.batonmpi.harness.Distribution;
import org.batonmpi.harness.TestJob;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** {@code baton run} reads its usual spellings by itself and leaves the others to picocli, with the same result. */
class SpellingsIT {
    @ParameterizedTest
    @ValueSource(
            strings = {
                "-n 2 -np 1 -Da=property -J-Da=option -J-Db=x=y --route-timeout 1s --route-timeout 7s -cp PATH",
                "-n 2 --np=1 -Da=property -J-Da=option -J-Db=x=y --route-timeout 1s --route-timeout 7s -cp PATH",
                "-n1 -D a=property -J -Da=option -J-Db=x=y --route-timeout=7s --class-path PATH --"
            })
    void everySpellingStartsTheSameJob(String options) {
        List<String> words = Stream.of(options.split(" "))
                .map(word -> word.equals("PATH") ? TestJob.classPathOf(Shows.class) : word)
                .toList();
        assertEquals(
                List.of("1 property x=y 7s [-n, 3, --help]"),
                Command.of(Distribution.baton(), "run", words, Shows.class.getName(), "-n", 3, "--help")
                        .run()
                        .assertSuccess()
                        .lines());
    }

    static final class Shows {
        public static void main(String[] args) {
            System.out.println(String.join(
                    " ",
                    System.getenv("PMI_SIZE"),
                    System.getProperty("a"),
                    System.getProperty("b"),
                    System.getenv("BATON_ROUTE_TIMEOUT"),
                    List.of(args).toString()));
        }
    }
}
