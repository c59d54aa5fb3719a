package org.batonmpi.fabric.device;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class RdmaDevicesTest {
    @TempDir
    Path classes;

    @Test
    void findsNoneWhereNoLinkIsUp() throws IOException {
        assertEquals(List.of(), RdmaDevices.in(classes).all());
        verbs("mlx5_0", "mlx5_core", 200, "ib0");
        write("infiniband/mlx5_0/ports/1/state", "1: DOWN");
        assertEquals(List.of(), RdmaDevices.in(classes).shareOf(0, 1));
    }

    @Test
    void prefersUcxOnInfiniBandAndLibfabricOnIwarp() throws IOException {
        verbs("mlx5_0", "mlx5_core", 100, "ib0");
        assertTrue(RdmaDevices.in(classes).suit("ucx"));
        write("infiniband/mlx5_0/node_type", "4: RNIC");
        assertTrue(RdmaDevices.in(classes).suit("libfabric"));
    }

    @Test
    void prefersLibfabricOnEfa() throws IOException {
        verbs("rdmap16s27", "efa", 100, "ens5");
        assertTrue(RdmaDevices.in(classes).suit("libfabric"));
        assertFalse(RdmaDevices.in(classes).suit("ucx"));
    }

    @Test
    void prefersSlingshotToTheStorageNetworkBesideIt() throws IOException {
        verbs("mlx5_0", "mlx5_core", 100, "ib0");
        write("cxi/cxi0/device/net/hsn0/mtu", "9000");
        write("cxi/cxi1/device/net/hsn1/mtu", "9000");
        assertTrue(RdmaDevices.in(classes).suit("libfabric"));
        assertEquals(List.of("cxi1:1"), shareOf(RdmaDevices.in(classes), 3, 64));
    }

    @Test
    void dealsTheFastestDevicesOfOneNetworkOutInTurn() throws IOException {
        verbs("mlx5_0", "mlx5_core", 25, "eth0");
        for (int i = 1; i <= 5; i++) {
            verbs("mlx5_" + i, "mlx5_core", 200, "ib" + i);
        }
        write("infiniband/mlx5_5/ports/1/gids/0", "fec0:0000:0000:0001:0000:0000:0000:0005");
        RdmaDevices devices = RdmaDevices.in(classes);
        assertEquals(List.of("mlx5_1:1", "mlx5_2:1", "mlx5_3:1", "mlx5_4:1"), shareOf(devices, 0, 1));
        assertEquals(List.of("mlx5_2:1", "mlx5_4:1"), shareOf(devices, 1, 2));
        assertEquals(List.of("mlx5_3:1"), shareOf(devices, 6, 8));
    }

    @Test
    void keepsToTheNamedInterfaceIfThatHasRdma() throws IOException {
        verbs("mlx5_0", "mlx5_core", 25, "eth0");
        verbs("mlx5_1", "mlx5_core", 200, "ib0");
        write("infiniband/mlx5_0/ports/1/gid_attrs/ndevs/2", "eth0.100");
        RdmaDevices devices = RdmaDevices.in(classes);
        assertEquals(List.of("mlx5_0:1"), shareOf(devices.on(Set.of("eth0")), 0, 1));
        assertEquals(List.of("mlx5_0:1"), shareOf(devices.on(Set.of("eth0.100")), 0, 1));
        assertEquals(List.of("mlx5_1:1"), shareOf(devices.on(Set.of("management")), 0, 1));
    }

    private static List<String> shareOf(RdmaDevices devices, int localRank, int localSize) {
        return devices.shareOf(localRank, localSize).stream()
                .map(RdmaDevice::portName)
                .toList();
    }

    private void verbs(String name, String driver, int gigabits, String networkInterface) throws IOException {
        String device = "infiniband/" + name;
        write(device + "/node_type", "1: CA");
        write(device + "/device/uevent", "DRIVER=" + driver + "\nPCI_CLASS=20700");
        write(device + "/device/net/" + networkInterface + "/mtu", "4092");
        write(device + "/ports/1/state", "4: ACTIVE");
        write(device + "/ports/1/rate", gigabits + " Gb/sec (4X HDR)");
        write(device + "/ports/1/link_layer", "InfiniBand");
        write(device + "/ports/1/gids/0", "fe80:0000:0000:0000:0000:0000:0000:0001");
    }

    private void write(String attribute, String value) throws IOException {
        Files.createDirectories(classes.resolve(attribute).getParent());
        Files.writeString(classes.resolve(attribute), value + "\n");
    }
}
