package org.batonmpi.posix.file;

import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;

/** What is known of how a file system caches. */
public enum FileSystemKind {
    /** A write is seen at once by every process that can reach the file, and disturbs no other byte. */
    COHERENT,
    /** Each client caches pages, sizes and names. Direct access passes the pages by, at any alignment. */
    NFS,
    /** Anything else, such as FUSE, SMB or 9P. */
    UNKNOWN;

    /** Room for a {@code struct statfs}, which begins with the type. */
    static final int STATFS_BYTES = 128;

    static FileSystemKind of(MemorySegment statfs) {
        return switch (statfs.get(ValueLayout.JAVA_INT, 0)) {
            case 0xEF53, // ext2, ext3 and ext4
                    0x58465342, // XFS
                    0x9123683E, // Btrfs
                    0x2FC12FC1, // ZFS
                    0xF2F52010, // F2FS
                    0x4D44, // FAT
                    0x2011BAB0, // exFAT
                    0x01021994, // tmpfs
                    0x858458F6, // ramfs
                    0x794C7630, // overlayfs
                    0x73717368, // SquashFS
                    0xE0F5E1E2, // EROFS
                    0x0BD00BD0, // Lustre
                    0x47504653, // GPFS
                    0x00C36400, // CephFS
                    0x01161970, // GFS2
                    0x7461636F // OCFS2
            -> COHERENT;
            case 0x6969 -> NFS;
            default -> UNKNOWN;
        };
    }
}
