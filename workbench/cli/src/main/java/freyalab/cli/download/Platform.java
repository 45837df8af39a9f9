package freyalab.cli.download;

/** The learning platform that made a download. */
public enum Platform {
    CANVAS,
    MOODLE,
    /** Folders or zips that the teacher collected. */
    NONE
}
