package mpi;

/** The part of a file that a rank sees: the arguments of {@link File#setView}. */
public final class FileView {
    private final long disp;
    private final Datatype etype;
    private final Datatype filetype;
    private final String datarep;

    /** Describes a view. It sets none. */
    public FileView(long disp, Datatype etype, Datatype filetype, String datarep) {
        this.disp = disp;
        this.etype = etype;
        this.filetype = filetype;
        this.datarep = datarep;
    }

    /** Returns where the view starts, in bytes. */
    public long getDisp() {
        return disp;
    }

    /** Returns the type that offsets count. */
    public Datatype getEType() {
        return etype;
    }

    /** Returns the pattern that repeats through the file. */
    public Datatype getFileType() {
        return filetype;
    }

    /** Returns the name of the data representation. */
    public String getDataRep() {
        return datarep;
    }
}
