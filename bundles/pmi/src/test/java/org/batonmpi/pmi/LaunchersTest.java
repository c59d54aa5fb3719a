package org.batonmpi.pmi;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.util.List;
import java.util.Map;
import org.batonmpi.spi.process.Job;
import org.junit.jupiter.api.Test;

class LaunchersTest {
    @Test
    void aProcessThatNothingLaunchedIsAJobOfOne() throws IOException {
        // A batch script has the allocation's variables, but not a step's.
        Job job = Launchers.join(new LaunchEnvironment(Map.of("SLURM_NTASKS", "8")))
                .job();
        assertEquals(new Job(job.id(), 0, 1, 0, 1, 0, Job.NO_LAUNCHER, null), job);
    }

    @Test
    void aLauncherThatCannotBeTalkedToIsAnError() {
        assertRefused(Map.of("SLURM_STEP_NUM_TASKS", "4"), "--mpi=pmi2");
        assertRefused(Map.of("OMPI_COMM_WORLD_SIZE", "2"), "neither PMI-1 nor PMIx");
        assertRefused(Map.of("PMI_PORT", "localhost:1"), "-pmi-port");
        assertRefused(Map.of("PMI_FD", "x"), "PMI_FD is 'x'");
        assertRefused(Map.of("PMI_SOCKET", "/nonexistent/pmi", "PMI_RANK", "0"), "cannot reach the launcher");
    }

    @Test
    void countsTheRanksOnAHost() throws IOException {
        assertEquals(List.of(0, 1, 2, 3), ProcessMapping.ranksBeside("(vector,(0,1,1))", 3, 4));
        assertEquals(List.of(0, 2, 4), ProcessMapping.ranksBeside("(vector,(0,2,1))", 0, 5));
        assertEquals(List.of(1, 3), ProcessMapping.ranksBeside("(vector,(0,2,1))", 3, 5));
        assertEquals(List.of(6), ProcessMapping.ranksBeside("(vector,(0,2,3),(2,1,1))", 6, 7));
        assertThrows(IOException.class, () -> ProcessMapping.ranksBeside("(vector,(0,0,0))", 0, 1));
    }

    private static void assertRefused(Map<String, String> variables, String message) {
        IOException refusal = assertThrows(IOException.class, () -> Launchers.join(new LaunchEnvironment(variables)));
        assertTrue(refusal.getMessage().contains(message), refusal.getMessage());
    }
}
