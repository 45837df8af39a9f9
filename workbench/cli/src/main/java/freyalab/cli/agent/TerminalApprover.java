package freyalab.cli.agent;

import freyalab.kit.text.Text;
import freyalab.tool.Approver;
import freyalab.tool.Invocation;
import java.util.concurrent.CompletableFuture;
import java.util.function.BooleanSupplier;
import java.util.function.Function;

/**
 * Asks the person at the terminal about an irreversible call. Only a clear yes allows it.
 *
 * @param isInteractive called only when approval is needed, because the check is slow
 * @param question shows a prompt, and returns what is typed
 */
record TerminalApprover(
        Screen screen, BooleanSupplier isInteractive, Function<String, CompletableFuture<String>> question)
        implements Approver {
    /** One long argument must not push the others off the screen. */
    private static final int LONGEST_VALUE = 600;

    @Override
    public CompletableFuture<Boolean> ask(Invocation call) {
        String tool = call.tool().name();
        if (!isInteractive.getAsBoolean()) {
            screen.note("  " + tool + " needs approval, and there is no terminal to ask on; --yes allows it");
            return Approver.NOBODY.ask(call);
        }
        screen.note("  " + tool + " cannot be undone. The model asks for:");
        call.arguments().properties().forEach(argument -> {
            String value = argument.getValue().isString()
                    ? argument.getValue().asString()
                    : argument.getValue().toString();
            screen.note("    " + Text.shorten(argument.getKey(), 80) + ": " + shown(value));
        });
        return question.apply("  Allow it? [y/N] ")
                .thenApply(answer -> answer.strip().matches("(?i)y|yes"));
    }

    private static String shown(String value) {
        String start = Text.shorten(value, LONGEST_VALUE);
        return Text.quote(start) + (start.equals(value) ? "" : Text.format(" (%,d characters in all)", value.length()));
    }
}
