package org.batonmpi.core.control;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.batonmpi.link.control.ControlAddress;
import org.batonmpi.link.control.Handshake;
import org.batonmpi.spi.ProcessId;
import org.batonmpi.spi.process.ProcessManager;

/** Where each peer listens, and its job's secret. This job's ranks are looked up at first contact. */
final class AddressBook {
    private static final int SECRET_BYTES = 32;

    record Contact(ControlAddress address, byte[] secret) {}

    private final ProcessManager launcher;
    private final ProcessId self;
    private final int size;
    private final String keyPrefix;
    private final Map<ProcessId, Contact> contacts = new ConcurrentHashMap<>();
    private byte[] secret = {};

    AddressBook(ProcessManager launcher, ProcessId self, int size, int session) {
        this.launcher = launcher;
        this.self = self;
        this.size = size;
        keyPrefix = "baton" + session + ".";
    }

    /** Publishes this rank's address, waits for the other ranks, and learns the secret. */
    void join(ControlAddress address) throws IOException {
        if (self.rank() == 0) {
            secret = Handshake.randomBytes(SECRET_BYTES);
            put("secret", secret);
        }
        put("address", address.toString().getBytes(StandardCharsets.UTF_8));
        launcher.barrier();
        if (self.rank() != 0) {
            secret = get(0, "secret");
        }
        contacts.put(self, new Contact(address, secret));
    }

    void put(String key, byte[] value) throws IOException {
        launcher.put(keyPrefix + key, value);
    }

    byte[] get(int rank, String key) throws IOException {
        return launcher.get(rank, keyPrefix + key);
    }

    byte[] secret() {
        return secret.clone();
    }

    Contact find(ProcessId peer) throws IOException {
        Contact contact = contacts.get(peer);
        if (contact == null) {
            if (!peer.job().equals(self.job()) || peer.rank() < 0 || peer.rank() >= size) {
                throw new IOException("its address is not known here");
            }
            contact = new Contact(
                    ControlAddress.parse(new String(get(peer.rank(), "address"), StandardCharsets.UTF_8)), secret);
            contacts.put(peer, contact);
        }
        return contact;
    }

    byte[] describe(ProcessId peer) throws IOException {
        Contact contact = find(peer);
        return new ControlFrame()
                .add(peer)
                .add(contact.address().toString())
                .add(contact.secret())
                .toBytes();
    }

    ProcessId learn(byte[] description) throws IOException {
        ControlFrame.Reader reader = new ControlFrame.Reader(description);
        ProcessId peer = reader.process();
        contacts.putIfAbsent(peer, new Contact(ControlAddress.parse(reader.text()), reader.bytes()));
        return peer;
    }
}
