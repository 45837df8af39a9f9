package freyalab.cli.chaos;

import freyalab.kit.scripted.ScriptedProvider;

/** A limit that both vendors have, and that the agent's configuration does not know. */
enum HiddenLimit {
    NONE(""),
    SILENT_CUT(" Both vendors read only 2,048 tokens of a request, and do not say so."),
    BODY_LIMIT(" Both vendors refuse a request of more than 6,000 bytes.");

    final String description;

    HiddenLimit(String description) {
        this.description = description;
    }

    ScriptedProvider applyTo(ScriptedProvider provider) {
        return switch (this) {
            case NONE -> provider;
            case SILENT_CUT -> provider.silentCut(2048);
            case BODY_LIMIT -> provider.bodyLimit(6000);
        };
    }
}
