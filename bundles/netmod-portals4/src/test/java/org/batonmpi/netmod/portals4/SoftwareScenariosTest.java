package org.batonmpi.netmod.portals4;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.io.IOException;
import java.util.Map;
import org.batonmpi.provider.portals.Limits;
import org.batonmpi.provider.portals.MatchEntry;
import org.batonmpi.provider.portals.Portal;
import org.batonmpi.provider.portals.ReturnCode;
import org.batonmpi.provider.software.portals.SoftwarePortals;
import org.batonmpi.spi.Settings;
import org.junit.jupiter.api.Test;

class SoftwareScenariosTest extends Scenarios {
    @Override
    Stage open(boolean flowControl) throws IOException {
        return new Stage(new SoftwarePortals(null, Map.of()), Settings.defaults(), flowControl);
    }

    @Test
    void enforcesItsLimitsOnEntries() throws IOException {
        Map<String, String> limits = Map.of(Limits.ENTRIES, "3", Limits.LIST_SIZE, "2");
        try (Stage stage = new Stage(new SoftwarePortals(null, limits), Settings.defaults(), true)) {
            MatchEntry entry = stage.entry(1, 0, 8, 5, Stage.PUT);
            stage.append(entry, Portal.ListType.PRIORITY);
            long handle = stage.append(entry, Portal.ListType.PRIORITY);
            assertEquals(ReturnCode.LIST_TOO_LONG, stage.portal.append(entry, Portal.ListType.PRIORITY));
            stage.append(entry, Portal.ListType.OVERFLOW);
            assertEquals(ReturnCode.NO_SPACE, stage.portal.append(entry, Portal.ListType.OVERFLOW));
            assertEquals(ReturnCode.OK, stage.portal.unlink(handle));
            stage.append(entry, Portal.ListType.OVERFLOW);
            assertEquals(ReturnCode.IN_USE, stage.portal.unlink(handle), "an old handle reaches no new entry");
            entry.length = stage.memory.byteSize() + 1;
            assertEquals(ReturnCode.ARG_INVALID, stage.portal.append(entry, Portal.ListType.PRIORITY));
        }
    }

    @Test
    void aFullEventQueueDisablesThePortal() throws IOException {
        try (Stage stage = open(true)) {
            stage.append(stage.entry(1, 0, 8, 5, Stage.PUT | Stage.QUIET), Portal.ListType.PRIORITY);
            for (int i = 0; i < Stage.QUEUE_EVENTS; i++) {
                assertEquals("ACK 8", stage.put(5, 8, 0));
            }
            assertEquals("ACK PT_DISABLED", stage.put(5, 8, 0));
        }
    }
}
