package freyalab.provider;

import freyalab.config.Model;
import freyalab.config.ModelOptions;
import java.net.URI;
import java.util.Locale;
import java.util.regex.Pattern;

/**
 * What one model's server accepts in a request.
 *
 * @param callId the ids that it accepts. These always include every text of exactly nine ASCII letters and digits.
 * @param signer the name under which its own signatures are stored
 */
public record WireRules(Pattern callId, String signer) {
    /** The tool names that every server accepts: OpenAI's rule, and Gemini's for the first character. */
    public static final Pattern TOOL_NAME = Pattern.compile("[A-Za-z_][A-Za-z0-9_-]{0,63}");

    /** OpenAI's length, and Anthropic's characters. */
    public static final Pattern USUAL_ID = Pattern.compile("[A-Za-z0-9_-]{1,40}");

    /** Kimi writes the tool's name into an id, as in {@code functions.read_file:0}, and reads it there. */
    public static final Pattern KIMI_ID = Pattern.compile(USUAL_ID + "|(functions\\.)?[\\w-]{1,64}:\\d{1,9}");

    /** Mistral's rule. */
    public static final Pattern SHORT_ID = Pattern.compile("[A-Za-z0-9]{9}");

    static WireRules of(ModelCall call) {
        boolean isKimi = call.model().id().toLowerCase(Locale.ROOT).contains("kimi");
        Pattern callId = call.isOn(ModelOptions.SHORT_TOOL_IDS) ? SHORT_ID : isKimi ? KIMI_ID : USUAL_ID;
        return new WireRules(callId, signer(call.model(), call.baseUri()));
    }

    /** The model counts, because one gateway serves many vendors. The URL's path and query may hold a secret. */
    private static String signer(Model model, URI base) {
        int defaultPort = base.getScheme().equalsIgnoreCase("https") ? 443 : 80;
        String port = base.getPort() < 0 || base.getPort() == defaultPort ? "" : ":" + base.getPort();
        return model.endpoint().protocol() + "://" + base.getHost().toLowerCase(Locale.ROOT) + port + "/" + model.id();
    }
}
