package freyalab.cli;

import java.util.Locale;

/**
 * The jar's main class. It alone is compiled for Java 8, so that an old Java can say what is wrong, where it would
 * otherwise print an UnsupportedClassVersionError. For that reason it cannot use the catalog of messages.
 */
public final class Launcher {
    private static final int OLDEST_JAVA = 17;

    private Launcher() {}

    public static void main(String[] args) {
        String complaint = complaintAbout(System.getProperty("java.specification.version"), Locale.getDefault());
        if (!complaint.isEmpty()) {
            System.err.println("lab: " + complaint);
            System.exit(2);
        }
        Main.main(args);
    }

    /** Empty if this version will do. Java 8 calls itself 1.8. */
    static String complaintAbout(String version, Locale locale) {
        int release = Integer.parseInt(version.replaceFirst("^1\\.", ""));
        if (release >= OLDEST_JAVA) {
            return "";
        }
        return locale.getLanguage().equals("zh")
                ? "这是 Java " + release + "，版本太旧；请安装 JDK 17 或更高版本（adoptium.net）"
                : "this is Java " + release + ", which is too old; install a JDK, version 17 or later (adoptium.net)";
    }
}
