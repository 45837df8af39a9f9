package freyalab.cli.chaos;

import freyalab.config.Endpoint.Protocol;

/** Which protocol each model of the chain speaks. With two protocols, a fallback moves the session between them. */
enum Protocols {
    OPENAI_ONLY("", Protocol.OPENAI, Protocol.OPENAI),
    ANTHROPIC_FIRST(" The primary speaks Anthropic's protocol.", Protocol.ANTHROPIC, Protocol.OPENAI),
    ANTHROPIC_SECOND(" The backup speaks Anthropic's protocol.", Protocol.OPENAI, Protocol.ANTHROPIC);

    final String description;
    private final Protocol primary;
    private final Protocol backup;

    Protocols(String description, Protocol primary, Protocol backup) {
        this.description = description;
        this.primary = primary;
        this.backup = backup;
    }

    Protocol of(Vendor vendor) {
        return vendor == Vendor.PRIMARY ? primary : backup;
    }
}
