package freyalab.kit.work;

import java.util.Optional;

/** Something that a learner's file may not use. It is found while compiling, before any of the file runs. */
sealed interface Restriction permits OwnCodeRestriction, ExitRestriction {
    /** The first line of the error message. */
    String heading();

    /** Why this member of the class with this binary name may not be used, if that is so. */
    Optional<String> whyForbidden(String type, String member);
}
