package freyalab.cli.download;

/**
 * One file or folder of a student's. A student may have several.
 *
 * @param name the student's own name for it, without the platform's prefix; empty for a folder around the work
 */
record Upload(Platform platform, Student student, String name, Node node) {}
