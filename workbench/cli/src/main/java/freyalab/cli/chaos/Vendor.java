package freyalab.cli.chaos;

import java.util.Locale;

/** The chain. The primary model takes images; the backup takes text alone, and wants roles to alternate. */
enum Vendor {
    PRIMARY,
    BACKUP;

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }
}
