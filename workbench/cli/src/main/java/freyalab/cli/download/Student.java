package freyalab.cli.download;

/**
 * Who handed in a submission. It may be a group.
 *
 * @param name as in the download, so it is untrusted text
 * @param id the platform's id; empty without a platform, and for Moodle's default group
 * @param late only Canvas tells this
 */
public record Student(String name, String id, boolean late) {}
