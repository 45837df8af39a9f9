package freyalab.config;

import java.util.Locale;

/** Tells whether a name that a person typed was probably meant to be a known one. */
final class Spelling {
    private static final int LONGEST_SHORT_NAME = 6;

    private Spelling() {}

    /** Only its letters and digits, in lower case. */
    static String plain(String name) {
        return name.toLowerCase(Locale.ROOT).replaceAll("[^\\p{L}\\p{N}]", "");
    }

    /** Whether they differ only in case and punctuation, and by one typing mistake, or two in a long name. */
    static boolean isClose(String typed, String known) {
        return isWithin(plain(typed), plain(known), known.length() <= LONGEST_SHORT_NAME ? 1 : 2);
    }

    /** A mistake is a letter that is added, missing or wrong, or two letters in the wrong order. */
    private static boolean isWithin(String a, String b, int mistakes) {
        if (a.isEmpty() || b.isEmpty()) {
            return a.length() + b.length() <= mistakes;
        }
        if (a.charAt(0) == b.charAt(0)) {
            return isWithin(a.substring(1), b.substring(1), mistakes);
        }
        boolean swapped = a.length() > 1 && b.length() > 1 && a.charAt(0) == b.charAt(1) && a.charAt(1) == b.charAt(0);
        return mistakes > 0
                && (isWithin(a.substring(1), b, mistakes - 1)
                        || isWithin(a, b.substring(1), mistakes - 1)
                        || isWithin(a.substring(1), b.substring(1), mistakes - 1)
                        || (swapped && isWithin(a.substring(2), b.substring(2), mistakes - 1)));
    }
}
