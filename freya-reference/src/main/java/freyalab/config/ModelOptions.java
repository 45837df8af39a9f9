package freyalab.config;

import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The settings of a model that steer this library. No vendor knows them, so the clients never send them. */
public final class ModelOptions {
    /** How many milliseconds the server may stay silent. */
    public static final String TIMEOUT = "timeout";

    /** {@code native} or {@code text}: how the model asks for tools. */
    public static final String TOOL_PROTOCOL = "toolProtocol";

    /** True if the chat template has already opened a thought when the reply starts. */
    public static final String STARTS_IN_THOUGHT = "startsInThought";

    /** True if the answer is JSON, so that a thought tag inside it is text. A structured turn sets it. */
    public static final String ANSWERS_IN_JSON = "answersInJson";

    /** True to send {@code reasoning_content} with every assistant message. DeepSeek wants it; Groq refuses it. */
    public static final String SEND_REASONING = "sendReasoning";

    /** True to send {@code reasoning_details} back with the tool calls of the current turn, as OpenRouter wants. */
    public static final String SEND_REASONING_DETAILS = "sendReasoningDetails";

    /** True to send {@code seed} as {@code random_seed}, as Mistral wants. */
    public static final String USE_RANDOM_SEED = "useRandomSeed";

    /** True to leave out {@code stream_options}. Mistral refuses it, and sends the usage without being asked. */
    public static final String OMIT_STREAM_OPTIONS = "omitStreamOptions";

    /** True to send the key in an {@code api-key} header, as Azure wants. */
    public static final String API_KEY_HEADER = "apiKeyHeader";

    /** True to send tool call ids as nine letters or digits, as Mistral wants. */
    public static final String SHORT_TOOL_IDS = "shortToolIds";

    /** True to send {@code maxTokens} as {@code max_completion_tokens}, as OpenAI's reasoning models want. */
    public static final String USE_MAX_COMPLETION_TOKENS = "useMaxCompletionTokens";

    /** True to gather all system text in the first message, for a chat template that refuses it anywhere else. */
    public static final String SYSTEM_FIRST = "systemFirst";

    /** True to mark another model's tool calls as unsigned, which Gemini 3 otherwise refuses. */
    public static final String FILL_SIGNATURES = "fillSignatures";

    /** True for a server that refuses a request that is too long, so that no answer waits for a check of its usage. */
    public static final String NEVER_CUTS = "neverCuts";

    /** True for a server whose schema mode still lets the model call tools. Others refuse both, or stop the calls. */
    public static final String SCHEMA_WITH_TOOLS = "schemaWithTools";

    /** True to leave out {@code cache_control}, for a server of Anthropic's protocol that refuses it. */
    public static final String OMIT_CACHE_CONTROL = "omitCacheControl";

    /** How many tokens a model may think for, in Anthropic's protocol. 0 leaves thinking as the model has it. */
    public static final String THINKING_BUDGET = "thinkingBudget";

    /** A JSON merge patch for the request's body: the way to send what only one vendor knows. */
    public static final String EXTRA_BODY = "extraBody";

    /** The options that are true or false. One that is not set is false, unless a {@link KnownVendor} needs it. */
    static final Set<String> SWITCHES = Set.of(
            STARTS_IN_THOUGHT,
            ANSWERS_IN_JSON,
            NEVER_CUTS,
            SEND_REASONING,
            SEND_REASONING_DETAILS,
            USE_RANDOM_SEED,
            OMIT_STREAM_OPTIONS,
            API_KEY_HEADER,
            SHORT_TOOL_IDS,
            USE_MAX_COMPLETION_TOKENS,
            SYSTEM_FIRST,
            SCHEMA_WITH_TOOLS,
            OMIT_CACHE_CONTROL,
            FILL_SIGNATURES);

    /** Every name above. */
    public static final Set<String> NAMES = Stream.concat(
                    SWITCHES.stream(), Stream.of(TIMEOUT, TOOL_PROTOCOL, THINKING_BUDGET, EXTRA_BODY))
            .collect(Collectors.toUnmodifiableSet());

    private ModelOptions() {}
}
