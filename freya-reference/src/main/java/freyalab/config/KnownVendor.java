package freyalab.config;

import static freyalab.config.ModelOptions.API_KEY_HEADER;
import static freyalab.config.ModelOptions.FILL_SIGNATURES;
import static freyalab.config.ModelOptions.OMIT_STREAM_OPTIONS;
import static freyalab.config.ModelOptions.SCHEMA_WITH_TOOLS;
import static freyalab.config.ModelOptions.SEND_REASONING;
import static freyalab.config.ModelOptions.SEND_REASONING_DETAILS;
import static freyalab.config.ModelOptions.SHORT_TOOL_IDS;
import static freyalab.config.ModelOptions.USE_MAX_COMPLETION_TOKENS;
import static freyalab.config.ModelOptions.USE_RANDOM_SEED;

import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;

/**
 * A hosted vendor that is recognised by the host of its URL.
 *
 * @param id what a provider's {@code type} may call it
 * @param baseUrl empty if it differs between accounts or regions
 * @param options the {@link ModelOptions} that are true for its models unless they are set
 */
record KnownVendor(String id, String baseUrl, List<String> domains, Set<String> options) {
    private static final List<KnownVendor> ALL = List.of(
            new KnownVendor(
                    "openai",
                    Endpoint.Protocol.OPENAI.defaultUrl(),
                    List.of("api.openai.com"),
                    Set.of(USE_MAX_COMPLETION_TOKENS, SCHEMA_WITH_TOOLS)),
            new KnownVendor(
                    "azure",
                    "",
                    List.of("openai.azure.com", "cognitiveservices.azure.com", "services.ai.azure.com"),
                    Set.of(USE_MAX_COMPLETION_TOKENS, API_KEY_HEADER, SCHEMA_WITH_TOOLS)),
            new KnownVendor(
                    "gemini",
                    Endpoint.Protocol.GEMINI.defaultUrl(),
                    List.of("generativelanguage.googleapis.com"),
                    Set.of(FILL_SIGNATURES)),
            new KnownVendor(
                    "deepseek", "https://api.deepseek.com", List.of("api.deepseek.com"), Set.of(SEND_REASONING)),
            new KnownVendor(
                    "mistral",
                    "https://api.mistral.ai/v1",
                    List.of("api.mistral.ai", "codestral.mistral.ai"),
                    Set.of(SHORT_TOOL_IDS, USE_RANDOM_SEED, OMIT_STREAM_OPTIONS)),
            new KnownVendor(
                    "openrouter",
                    "https://openrouter.ai/api/v1",
                    List.of("openrouter.ai"),
                    Set.of(SEND_REASONING_DETAILS)),
            new KnownVendor(
                    "dashscope",
                    "",
                    List.of("dashscope.aliyuncs.com", "dashscope-intl.aliyuncs.com", "dashscope-us.aliyuncs.com"),
                    Set.of()),
            new KnownVendor("moonshot", "", List.of("api.moonshot.cn", "api.moonshot.ai"), Set.of(SEND_REASONING)),
            new KnownVendor(
                    "anthropic",
                    Endpoint.Protocol.ANTHROPIC.defaultUrl(),
                    List.of("api.anthropic.com"),
                    Set.of(SCHEMA_WITH_TOOLS)),
            new KnownVendor("groq", "https://api.groq.com/openai/v1", List.of("api.groq.com"), Set.of()),
            new KnownVendor("xai", "https://api.x.ai/v1", List.of("api.x.ai"), Set.of()));

    /** The vendor that has this host, or a domain above it. */
    static Optional<KnownVendor> at(String host) {
        String name = "." + host.toLowerCase(Locale.ROOT).replaceFirst("\\.$", "");
        return ALL.stream()
                .filter(vendor -> vendor.domains.stream().anyMatch(domain -> name.endsWith("." + domain)))
                .findFirst();
    }

    static Optional<KnownVendor> named(String id) {
        return ALL.stream().filter(vendor -> vendor.id.equalsIgnoreCase(id)).findFirst();
    }
}
