package freyalab.config;

import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Stream;

/** The hosted vendors that are recognised by the host of their URL. */
enum KnownVendor {
    OPENAI("api.openai.com"),
    AZURE("openai.azure.com", "cognitiveservices.azure.com", "services.ai.azure.com"),
    GEMINI("generativelanguage.googleapis.com"),
    ANTHROPIC("api.anthropic.com"),
    DEEPSEEK("api.deepseek.com"),
    MISTRAL("api.mistral.ai", "codestral.mistral.ai"),
    OPENROUTER("openrouter.ai"),
    DASHSCOPE("dashscope.aliyuncs.com", "dashscope-intl.aliyuncs.com", "dashscope-us.aliyuncs.com"),
    MOONSHOT("api.moonshot.cn", "api.moonshot.ai"),
    GROQ("api.groq.com"),
    XAI("api.x.ai");

    @SuppressWarnings("ImmutableEnumChecker") // List.of is immutable.
    private final List<String> domains;

    KnownVendor(String... domains) {
        this.domains = List.of(domains);
    }

    /** The vendor that has this host, or a domain above it. */
    static Optional<KnownVendor> at(String host) {
        String name = "." + host.toLowerCase(Locale.ROOT).replaceFirst("\\.$", "");
        return Stream.of(values())
                .filter(vendor -> vendor.domains.stream().anyMatch(domain -> name.endsWith("." + domain)))
                .findFirst();
    }
}
