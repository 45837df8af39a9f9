package freyalab.kit.text;

import java.util.regex.Pattern;
import picocli.CommandLine.UnmatchedArgumentException;

/** Says what is wrong with a command line. It never repeats the value of an unknown flag, which may be a key. */
public final class FlagErrors {
    /** In {@code -kVALUE}, the name ends after one letter. */
    private static final Pattern AFTER_NAME = Pattern.compile("(?s)^(--[\\w-]*|-.).*");

    private static final Pattern QUOTED_FLAG_WITH_VALUE = Pattern.compile("(?s)'(--?[\\w-]+)=.*'");

    private FlagErrors() {}

    public static String describe(Exception wrong) {
        if (wrong instanceof UnmatchedArgumentException e) {
            for (String argument : e.getUnmatched()) {
                if (argument.matches("(?s)-\\D.*")) {
                    return unknown(argument);
                }
            }
        }
        return QUOTED_FLAG_WITH_VALUE
                .matcher(String.valueOf(wrong.getMessage()))
                .replaceAll("'$1=...'");
    }

    public static String unknown(String flag) {
        String name = AFTER_NAME.matcher(flag).replaceFirst("$1");
        String advice = name.matches("(?i).*key.*") ? ". A key is read from FREYA_API_KEY" : "";
        return "Unknown option: '" + name + "'" + advice;
    }
}
