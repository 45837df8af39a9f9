package freyalab.cli.download;

/** What one student may hand in. A whole course folder, zipped, takes about a third of the bytes. */
final class Limits {
    static final int MB = 1024 * 1024;

    static final int SOURCE_BYTES = MB;
    static final int ALL_SOURCE_BYTES = 20 * MB;
    static final int ZIP_BYTES = 100 * MB;
    static final int UNPACKED_BYTES = 200 * MB;
    static final int ENTRIES = 20_000;
    static final int FOLDER_DEPTH = 40;
    static final int ZIP_DEPTH = 4;

    /** For the zip of a whole class. */
    static final int CLASS_ENTRIES = 500_000;

    private Limits() {}
}
