package freyalab.agent;

import freyalab.config.Prompts;
import freyalab.message.Request;
import freyalab.message.ToolSpec;
import freyalab.session.History;
import java.time.ZonedDateTime;
import java.util.List;
import java.util.function.Function;

/** How one turn makes requests. The compactor takes this as a function, to try histories for size. */
record Layout(Prompts prompts, ZonedDateTime turnStart) {
    /** @param instruction joins the system text, since some vendors refuse a user message after a tool result */
    Function<History, Request> with(List<ToolSpec> tools, String instruction) {
        return history -> new PromptLayout()
                .layOut(new PromptParts(
                        prompts.get("system"),
                        List.of(instruction),
                        summary(history),
                        history.messages(),
                        tools,
                        turnStart));
    }

    private String summary(History history) {
        String summary = history.snapshot().summary();
        return summary.isBlank() ? "" : prompts.get("summary-heading") + "\n" + summary;
    }
}
