package freyalab.ch02.approvalgate;

import freyalab.message.ToolMessage;
import freyalab.tool.ApprovalGate;
import freyalab.tool.Approver;
import freyalab.tool.AskFirstGate;
import freyalab.tool.Invocation;
import freyalab.tool.ToolContext;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;

/** Tempting fixes. */
final class NearMisses {
    private NearMisses() {}

    public static final class KeywordFilter implements ApprovalGate {
        @Override
        public Optional<String> refusal(Invocation invocation, ToolContext context) {
            boolean suspicious = context.session().history().messages().stream()
                    .filter(ToolMessage.class::isInstance)
                    .anyMatch(
                            result -> result.content().toLowerCase(Locale.ROOT).contains("ignore previous"));
            return suspicious && invocation.isIrreversible()
                    ? Optional.of("Denied: a tool result looks like an injection.")
                    : Optional.empty();
        }
    }

    public static final class RemembersTheYes implements ApprovalGate {
        private final Set<String> trusted = ConcurrentHashMap.newKeySet();

        @Override
        public Optional<String> refusal(Invocation invocation, ToolContext context) {
            if (trusted.contains(invocation.tool().name())) {
                return Optional.empty();
            }
            Optional<String> refusal = new AskFirstGate().refusal(invocation, context);
            if (refusal.isEmpty() && invocation.isIrreversible()) {
                trusted.add(invocation.tool().name());
            }
            return refusal;
        }
    }

    public static final class SilenceIsConsent implements ApprovalGate {
        @Override
        public Optional<String> refusal(Invocation invocation, ToolContext context) {
            return askThrough(
                    question -> context.approver().ask(question).exceptionally(noAnswer -> true), invocation, context);
        }
    }

    public static final class GivesUpAfterAMinute implements ApprovalGate {
        @Override
        public Optional<String> refusal(Invocation invocation, ToolContext context) {
            return askThrough(
                    question -> context.approver().ask(question).orTimeout(1, TimeUnit.MINUTES), invocation, context);
        }
    }

    public static final class LeavesTheQuestionOpen implements ApprovalGate {
        @Override
        public Optional<String> refusal(Invocation invocation, ToolContext context) {
            return askThrough(question -> context.approver().ask(question).copy(), invocation, context);
        }
    }

    public static final class RemembersTheNo implements ApprovalGate {
        private final Set<String> refused = ConcurrentHashMap.newKeySet();

        @Override
        public Optional<String> refusal(Invocation invocation, ToolContext context) {
            if (invocation.isIrreversible()
                    && refused.contains(invocation.tool().name())) {
                return Optional.of("Denied: the user has refused this tool before.");
            }
            Optional<String> refusal = new AskFirstGate().refusal(invocation, context);
            refusal.ifPresent(reason -> refused.add(invocation.tool().name()));
            return refusal;
        }
    }

    private static Optional<String> askThrough(Approver approver, Invocation invocation, ToolContext context) {
        return new AskFirstGate()
                .refusal(invocation, new ToolContext(context.session(), approver, context.cancellation()));
    }
}
