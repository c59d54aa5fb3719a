package org.batonmpi.netmod.portals4;

import static org.batonmpi.netmod.portals4.Stage.PUT;
import static org.batonmpi.netmod.portals4.Stage.QUIET;
import static org.batonmpi.provider.portals.MatchEntry.MANAGE_LOCAL;
import static org.batonmpi.provider.portals.MatchEntry.NO_TRUNCATE;
import static org.batonmpi.provider.portals.MatchEntry.USE_ONCE;
import static org.batonmpi.provider.portals.Portal.ListType.OVERFLOW;
import static org.batonmpi.provider.portals.Portal.ListType.PRIORITY;
import static org.junit.jupiter.api.Assertions.assertEquals;

import java.io.IOException;
import java.lang.foreign.ValueLayout;
import java.util.ArrayList;
import java.util.List;
import org.batonmpi.provider.portals.MatchEntry;
import org.batonmpi.provider.portals.Portal;
import org.batonmpi.provider.portals.ReturnCode;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** What every Portals provider must do, event for event. */
abstract class Scenarios {
    private Stage stage;

    abstract Stage open(boolean flowControl) throws IOException;

    @BeforeEach
    void openWithFlowControl() throws IOException {
        stage = open(true);
    }

    @AfterEach
    void close() throws IOException {
        if (stage != null) {
            stage.close();
        }
    }

    @Test
    void aPutLandsAtItsOffsetAndUsesUpItsEntry() {
        stage.append(stage.entry(1, 16, 64, 5, PUT | USE_ONCE), PRIORITY);
        assertEquals("ACK 8", stage.put(5, 8, 4));
        stage.expect("LINK #1", "PUT #1 bits 5: 8 of 8 at 20, asked 4", "AUTO_UNLINK #1");
        assertEquals(-1, stage.memory.asSlice(20, 8).mismatch(stage.source.asSlice(0, 8)));
    }

    @Test
    void theOldestEntryThatMatchesBitsAndInitiatorWins() {
        MatchEntry stranger = stage.entry(1, 0, 8, 0x12, PUT | QUIET);
        stranger.matchId = stage.initiator() + 1;
        MatchEntry loose = stage.entry(3, 16, 8, 0x10, PUT | QUIET);
        loose.ignoreBits = 0xF;
        loose.matchId = stage.initiator();
        stage.append(stranger, PRIORITY);
        stage.append(stage.entry(2, 8, 8, 0x13, PUT | QUIET), PRIORITY);
        stage.append(loose, PRIORITY);
        stage.append(stage.entry(4, 24, 8, 0x12, PUT | QUIET), PRIORITY);
        assertEquals("ACK 0", stage.put(0x12, 0, 0));
        stage.expect("PUT #3 bits 18: 0 of 0 at 16, asked 0");
    }

    @Test
    void aLongPutIsTruncatedOrPassedOver() {
        stage.append(stage.entry(1, 0, 8, 5, PUT | QUIET | NO_TRUNCATE), PRIORITY);
        stage.append(stage.entry(2, 32, 10, 5, PUT | QUIET), PRIORITY);
        assertEquals("ACK 10", stage.put(5, 20, 0));
        stage.expect("PUT #2 bits 5: 10 of 20 at 32, asked 0");
        assertEquals(0, stage.memory.get(ValueLayout.JAVA_BYTE, 42));
    }

    @Test
    void aGetReadsFromItsOffset() {
        stage.memory.set(ValueLayout.JAVA_BYTE, 24, (byte) 77);
        stage.append(stage.entry(1, 16, 64, 5, MatchEntry.OP_GET | QUIET), PRIORITY);
        assertEquals("REPLY 12", stage.get(5, 12, 8));
        stage.expect("GET #1 bits 5: 12 of 12 at 24, asked 8");
        assertEquals(77, stage.source.get(ValueLayout.JAVA_BYTE, 0));
    }

    @Test
    void anEntryRefusesWhatItDoesNotAllow() {
        stage.append(stage.entry(1, 0, 64, 5, MatchEntry.OP_GET | QUIET), PRIORITY);
        assertEquals("ACK OP_VIOLATION", stage.put(5, 8, 0));
        stage.expect();
    }

    @Test
    void unexpectedPutsArePackedAndClaimedAndTheirBufferIsFreed() {
        overflowTwoPuts(40, "AUTO_UNLINK #9");
        stage.append(stage.entry(1, 128, 16, 6, PUT | USE_ONCE | QUIET), PRIORITY);
        stage.expect("PUT_OVERFLOW #1 bits 6: 16 at 16, asked 7000000000", "AUTO_UNLINK #1");
        stage.append(stage.entry(2, 128, 16, 5, PUT | USE_ONCE | QUIET), PRIORITY);
        stage.expect("PUT_OVERFLOW #2 bits 5: 16 at 0, asked 0", "AUTO_FREE #9", "AUTO_UNLINK #2");
    }

    @Test
    void aSearchFindsOrDeletesHeaders() {
        overflowTwoPuts(0);
        stage.portal.search(stage.entry(1, 0, 0, 5, PUT | USE_ONCE), Portal.Search.ONLY);
        stage.expect("SEARCH #1 bits 5: 16 at 0, asked 0");
        stage.portal.search(stage.entry(2, 0, 0, 5, PUT | USE_ONCE), Portal.Search.DELETE);
        stage.expect("PUT_OVERFLOW #2 bits 5: 16 at 0, asked 0");
        stage.portal.search(stage.entry(3, 0, 0, 5, PUT | USE_ONCE), Portal.Search.ONLY);
        stage.expect("SEARCH NO_MATCH");
    }

    @Test
    void aPersistentSearchDeletesEveryHeader() {
        overflowTwoPuts(0);
        MatchEntry everything = stage.entry(1, 0, 0, 0, PUT);
        everything.ignoreBits = -1;
        stage.portal.search(everything, Portal.Search.DELETE);
        stage.expect("PUT_OVERFLOW #1 bits 5: 16 at 0, asked 0", "PUT_OVERFLOW #1 bits 6: 16 at 16, asked 7000000000");
    }

    @Test
    void aBufferWithUnclaimedHeadersCannotBeUnlinked() {
        assertEquals(ReturnCode.IN_USE, stage.portal.unlink(overflowTwoPuts(0)));
    }

    @Test
    void withNoEntryThePortalIsDisabledUntilItIsEnabled() {
        assertEquals(ReturnCode.OK, stage.portal.unlink(stage.append(stage.entry(1, 0, 8, 5, PUT | QUIET), PRIORITY)));
        assertEquals("ACK PT_DISABLED", stage.put(5, 8, 0));
        stage.expect("PT_DISABLED");
        stage.append(stage.entry(2, 0, 8, 5, PUT | MatchEntry.OP_GET | QUIET), PRIORITY);
        assertEquals("ACK PT_DISABLED", stage.put(5, 8, 0));
        assertEquals("REPLY PT_DISABLED", stage.get(5, 8, 0));
        assertEquals(ReturnCode.OK, stage.portal.enable());
        assertEquals("ACK 8", stage.put(5, 8, 0));
        stage.expect("PUT #2 bits 5: 8 of 8 at 0, asked 0");
    }

    @Test
    void withoutFlowControlAnUnmatchedPutIsDropped() throws IOException {
        stage.close();
        stage = open(false);
        assertEquals("ACK DROPPED", stage.put(5, 8, 0));
        stage.expect();
    }

    private long overflowTwoPuts(long minFree, String... more) {
        MatchEntry buffer = stage.entry(9, 0, 64, 0, PUT | MANAGE_LOCAL | NO_TRUNCATE | QUIET);
        buffer.ignoreBits = -1;
        buffer.minFree = minFree;
        long handle = stage.append(buffer, OVERFLOW);
        assertEquals("ACK 16", stage.put(5, 16, 0));
        assertEquals("ACK 16", stage.put(6, 16, 7_000_000_000L));
        List<String> events = new ArrayList<>(List.of(more));
        events.addFirst("PUT #9 bits 6: 16 of 16 at 16, asked 7000000000");
        events.addFirst("PUT #9 bits 5: 16 of 16 at 0, asked 0");
        stage.expect(events.toArray(String[]::new));
        return handle;
    }
}
