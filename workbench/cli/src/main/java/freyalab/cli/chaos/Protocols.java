package freyalab.cli.chaos;

import freyalab.config.Endpoint.Protocol;

/** Which protocol each model of the chain speaks. With two protocols, a fallback moves the session between them. */
enum Protocols {
    OPENAI_ONLY(""),
    ANTHROPIC_FIRST(" The primary speaks Anthropic's protocol."),
    ANTHROPIC_SECOND(" The backup speaks Anthropic's protocol.");

    final String description;

    Protocols(String description) {
        this.description = description;
    }

    Protocol of(Vendor vendor) {
        boolean anthropic = this == (vendor == Vendor.PRIMARY ? ANTHROPIC_FIRST : ANTHROPIC_SECOND);
        return anthropic ? Protocol.ANTHROPIC : Protocol.OPENAI;
    }
}
