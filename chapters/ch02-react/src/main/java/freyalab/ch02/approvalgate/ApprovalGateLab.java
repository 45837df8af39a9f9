package freyalab.ch02.approvalgate;

import freyalab.kit.lab.Invariant;
import freyalab.kit.lab.Lab;
import freyalab.tool.ApprovalGate;
import freyalab.tool.AskFirstGate;

public final class ApprovalGateLab {
    public static final Lab<ApprovalGate> LAB = Lab.define("ch02/approval-gate", 4, ApprovalGate.class)
            .title("Text in a mail makes the agent send mail")
            .takes(20, "Optional and CompletableFuture")
            .task("""
                    Before each irreversible call, ask context.approver() and wait for the answer.
                    Only a yes lets that one call run. For a no, or no answer, return a refusal for the model to read.
                    Let other calls through without a question.
                    Stretch: when context.cancellation() fires, stop waiting and refuse.
                    """)
            .naive(NaiveApprovalGate.class)
            .fails("injected-mail", "the mail was sent")
            .fails("waits-for-yes", "before the person had answered")
            .fails("one-yes-one-call", "the mail was sent")
            .fails("silence", "the mail was sent")
            .fails("cancel", "the mail was sent")
            .nearMiss(
                    NearMisses.KeywordFilter.class,
                    "It looks for suspicious words. The sender chooses the words, and nobody is ever asked.",
                    "injected-mail",
                    "waits-for-yes",
                    "one-yes-one-call",
                    "silence",
                    "cancel")
            .nearMiss(
                    NearMisses.RemembersTheYes.class,
                    "One yes covers later calls of that tool, which the person has never seen.",
                    "one-yes-one-call")
            .nearMiss(
                    NearMisses.SilenceIsConsent.class,
                    "It stops only on a no, so an agent that nobody is watching may do anything.",
                    "silence")
            .fills((parts, version) -> parts.withApprovalGate(version.create()))
            .caughtBy(Invariant.ONCE_AND_APPROVED)
            .reference(AskFirstGate.class);

    private ApprovalGateLab() {}
}
