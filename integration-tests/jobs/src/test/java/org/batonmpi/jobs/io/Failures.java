package org.batonmpi.jobs.io;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import mpi.File;
import mpi.MPI;

/** Checks that every rank gets the right error class, and can go on afterwards. */
record Failures(Scene scene) {
    void openingFailsEverywhere() {
        boolean last = scene.rank() == scene.size() - 1;
        String absent = scene.path("absent");
        assertTrue(open(MPI.ERR_NO_SUCH_FILE, absent, MPI.MODE_RDONLY).contains(absent));
        Scene.fails(MPI.ERR_NO_SUCH_FILE, () -> File.delete(absent));
        File file = scene.create("présent");
        String present = scene.path("présent");
        open(MPI.ERR_NO_SUCH_FILE, last ? absent : present, MPI.MODE_RDWR);
        open(MPI.ERR_FILE_EXISTS, present, MPI.MODE_RDWR | MPI.MODE_CREATE | MPI.MODE_EXCL);
        open(MPI.ERR_NOT_SAME, present, last ? MPI.MODE_RDWR : MPI.MODE_RDONLY);
        open(MPI.ERR_AMODE, present, MPI.MODE_RDONLY | MPI.MODE_CREATE);
        open(MPI.ERR_AMODE, present, last ? 0 : MPI.MODE_RDWR);
        open(MPI.ERR_BAD_FILE, scene.directory().toString(), MPI.MODE_RDONLY);
        open(MPI.ERR_BAD_FILE, present + "\0x", MPI.MODE_RDONLY);
        open(MPI.ERR_BAD_FILE, "x".repeat(5000), MPI.MODE_RDONLY);
        Scene.fails(MPI.ERR_INFO_VALUE, () -> scene.create("hinted", "cb_nodes", "many"));

        File reader = new File(Scene.WORLD, present, MPI.MODE_RDONLY);
        Scene.fails(MPI.ERR_READ_ONLY, () -> reader.write(new int[1], 1, MPI.INT));
        Scene.fails(MPI.ERR_READ_ONLY, () -> reader.setSize(1));
        reader.close();
        File writer = new File(Scene.WORLD, present, MPI.MODE_WRONLY);
        Scene.fails(MPI.ERR_ACCESS, () -> writer.readAll(new int[1], 1, MPI.INT));
        writer.close();
        file.close();
        Scene.fails(MPI.ERR_FILE, file::getSize);
        Scene.fails(MPI.ERR_FILE, file::close);
    }

    private static String open(int errorClass, String name, int mode) {
        return Scene.fails(errorClass, () -> new File(Scene.WORLD, name, mode));
    }

    void theCacheModeIsChosenOrChecked() {
        File local = scene.create("local");
        assertEquals("cached", local.getInfo().get("cache_mode_in_use"));
        local.close();
        File locked = scene.create("locked", "cache_mode", scene.rank() == 1 ? " Locked " : "automatic");
        assertEquals("locked", locked.getInfo().get("cache_mode_in_use"));
        locked.close();
        String message = Scene.fails(MPI.ERR_INFO_VALUE, () -> scene.create("hinted", "cache_mode", "off"));
        assertTrue(message.contains("automatic, cached, direct or locked"), message);
    }

    void oneRanksMistakeFailsAll() {
        boolean last = scene.rank() == scene.size() - 1;
        File file = scene.create("mistakes");
        assertEquals(MPI.ERRORS_RETURN, file.getErrhandler());
        scene.interleave(file, 0, 1, "native");
        int[] two = {1, 2};
        Scene.fails(MPI.ERR_BUFFER, () -> file.writeAll(two, last ? 3 : 2, MPI.INT));
        Scene.fails(
                MPI.ERR_COUNT,
                () -> file.iWriteAtAll(0, two, last ? -1 : 2, MPI.INT).waitFor());
        Scene.fails(MPI.ERR_TYPE, () -> file.writeOrdered(two, 2, last ? MPI.DATATYPE_NULL : MPI.INT));
        Scene.fails(MPI.ERR_ARG, () -> file.writeAtAll(last ? -1 : 0, two, 2, MPI.INT));
        Scene.fails(MPI.ERR_UNSUPPORTED_DATAREP, () -> file.setView(0, MPI.INT, MPI.INT, last ? "xdr" : "native"));
        Scene.fails(MPI.ERR_TYPE, () -> file.setView(0, MPI.INT, MPI.SHORT, "native"));
        Scene.fails(MPI.ERR_NOT_SAME, () -> file.setSize(scene.rank()));
        Scene.fails(MPI.ERR_ARG, () -> file.writeAt(Long.MAX_VALUE / 3, two, 2, MPI.INT));
        Scene.fails(MPI.ERR_ARG, () -> file.seek(-9, MPI.SEEK_CUR));
        Scene.fails(MPI.ERR_TYPE, () -> file.write(new byte[3], 3, MPI.BYTE));
        Scene.fails(MPI.ERR_TYPE, () -> file.write(new Object[] {"text"}, 1, MPI.OBJECT));
        Scene.fails(MPI.ERR_REQUEST, () -> file.writeAllEnd(two));
        assertEquals(0, file.getSize());
        assertEquals(0, file.getPosition());
        file.writeAllBegin(two, 2, MPI.INT);
        Scene.fails(MPI.ERR_REQUEST, () -> file.writeAllBegin(two, 2, MPI.INT));
        Scene.fails(MPI.ERR_REQUEST, () -> file.readAllEnd(two));
        file.writeAllEnd(two);
        assertEquals(8L * scene.size(), file.getSize());
        file.close();
    }

    /** The directory must have room for less than a mebibyte. */
    void aFullDiskFailsEverywhere() {
        File file = scene.create("full", "cb_nodes", "1");
        int[] values = new int[1 << 19];
        Scene.fails(MPI.ERR_NO_SPACE, () -> file.preallocate(4L * values.length));
        Scene.fails(MPI.ERR_NO_SPACE, () -> file.writeAtAll(0, values, scene.rank() == 1 ? values.length : 0, MPI.INT));
        scene.interleave(file, 0, 8, "native");
        Scene.fails(MPI.ERR_NO_SPACE, () -> file.writeAtAll(0, values, values.length, MPI.INT));
        Scene.fails(MPI.ERR_NO_SPACE, file.iWriteAtAll(0, values, values.length, MPI.INT)::waitFor);
        Scene.fails(MPI.ERR_NO_SPACE, () -> file.writeAt(0, values, values.length, MPI.INT));
        Scene.fails(MPI.ERR_NO_SPACE, file.iWriteAt(0, values, values.length, MPI.INT)::waitFor);
        file.setSize(0);
        assertEquals(64, file.writeAtAll(0, values, 64, MPI.INT).getCount(MPI.INT));
        file.close();
    }
}
