package freyalab.ch00.stableprefix;

import static freyalab.ch00.stableprefix.Prompts.join;

import freyalab.agent.PromptParts;
import freyalab.message.Message;
import freyalab.message.ToolSpec;
import freyalab.message.UserMessage;
import java.time.ZonedDateTime;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/** The parts of two requests that follow each other, and what happened between them. */
record Change(PromptParts first, String event, PromptParts second) {
    static Change nextTurn(Prompts prompts) {
        PromptParts first = prompts.withQuestion();
        List<Message> history = join(first.history(), List.of(prompts.answer(), prompts.question()));
        PromptParts second = with(first, first.summary(), history, prompts.later(first.turnStart()));
        return new Change(first, "the model answered, and the user asked again", second);
    }

    static Change toolStep(Prompts prompts) {
        PromptParts first = prompts.withQuestion();
        PromptParts second = with(first, first.summary(), join(first.history(), prompts.toolStep()), first.turnStart());
        return new Change(first, "the model called a tool, in the same turn", second);
    }

    static Change newSummary(Prompts prompts) {
        PromptParts first = prompts.withQuestion();
        List<Message> history = List.of(new UserMessage("And now?"));
        PromptParts second = with(first, prompts.text("New summary"), history, prompts.later(first.turnStart()));
        return new Change(first, "a new summary replaced the history", second);
    }

    static Change otherOrder(Prompts prompts) {
        PromptParts first = prompts.any();
        var second = new PromptParts(
                first.system(),
                reversed(first.toolNotes()),
                first.summary(),
                first.history(),
                reversed(first.tools()),
                first.turnStart());
        return new Change(first, "the same tools and notes came in reverse order", second);
    }

    static Change otherConversation(Prompts prompts) {
        PromptParts first = prompts.any();
        PromptParts second = prompts.withOtherTools().any();
        // The same instructions and time, since a layout might take those for a conversation's key.
        second = new PromptParts(
                first.system(),
                second.toolNotes(),
                second.summary(),
                second.history(),
                second.tools(),
                first.turnStart());
        return new Change(first, "came another conversation: " + Prompts.describe(second), second);
    }

    static Change newToolTexts(Prompts prompts) {
        PromptParts first = prompts.any();
        List<ToolSpec> tools = first.tools().stream()
                .map(tool -> new ToolSpec(tool.name(), "A new description", tool.schema()))
                .toList();
        var second = new PromptParts(
                first.system(), first.toolNotes(), first.summary(), first.history(), tools, first.turnStart());
        return new Change(first, "the tools got new descriptions", second);
    }

    @Override
    public String toString() {
        return "The parts: " + Prompts.describe(first) + "\nThen " + event + ".";
    }

    private static PromptParts with(PromptParts parts, String summary, List<Message> history, ZonedDateTime time) {
        return new PromptParts(parts.system(), parts.toolNotes(), summary, history, parts.tools(), time);
    }

    private static <T> List<T> reversed(List<T> items) {
        var reversed = new ArrayList<>(items);
        Collections.reverse(reversed);
        return reversed;
    }
}
