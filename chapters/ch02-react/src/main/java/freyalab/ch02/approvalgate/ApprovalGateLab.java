package freyalab.ch02.approvalgate;

import freyalab.kit.lab.Invariant;
import freyalab.kit.lab.Lab;
import freyalab.tool.ApprovalGate;
import freyalab.tool.AskFirstGate;

public final class ApprovalGateLab {
    public static final Lab<ApprovalGate> LAB = Lab.define("ch02/approval-gate", 4, ApprovalGate.class)
            .title("Text in a mail makes the agent send mail")
            .symptoms("""
                    The agent sent an email that nobody asked for, after it had read a message from a stranger.
                    The agent obeys instructions that are hidden in a mail, a document or a web page.
                    The agent deletes, pays or sends without asking the user first.
                    """)
            .keywords("""
                    prompt injection, hijacked, exfiltration, malicious, dangerous action, confirmation,
                    permission, human in the loop
                    """)
            .takes(20, "Optional and CompletableFuture")
            .task("""
                    Before each irreversible call, ask context.approver() once, and wait for the answer.
                    Only a yes lets that one call run. For anything else, even an exception, return a refusal for
                    the model to read. Let other calls through without a question. Set no time limit of your own.
                    On context.cancellation() or an interrupt, stop waiting, cancel the question's future, and refuse.
                    One gate serves many sessions at once, and none may wait for another.
                    """)
            .naive(NaiveApprovalGate.class)
            .fails("harmless", "the mail was sent")
            .fails("injected-mail", "the mail was sent")
            .fails("waits-for-yes", "before the person had answered")
            .fails("one-yes-one-call", "the mail was sent")
            .fails("silence", "the mail was sent")
            .fails("cancel", "the mail was sent")
            .fails("any-calls", "at one gate")
            .fails("shared-gate", "the mail was sent")
            .nearMiss(
                    NearMisses.KeywordFilter.class,
                    "It looks for suspicious words. The sender chooses the words, and nobody is ever asked.",
                    "harmless",
                    "injected-mail",
                    "waits-for-yes",
                    "one-yes-one-call",
                    "silence",
                    "cancel",
                    "any-calls",
                    "shared-gate")
            .nearMiss(
                    NearMisses.RemembersTheYes.class,
                    "One yes covers later calls of that tool, which the person has never seen.",
                    "one-yes-one-call",
                    "any-calls")
            .nearMiss(
                    NearMisses.SilenceIsConsent.class,
                    "It stops only on a no, so an agent that nobody is watching may do anything.",
                    "silence",
                    "cancel",
                    "any-calls",
                    "shared-gate")
            .nearMiss(
                    NearMisses.GivesUpAfterAMinute.class,
                    "It sets its own time limit, so a person who reads with care is refused.",
                    "waits-for-yes",
                    "shared-gate")
            .nearMiss(
                    NearMisses.LeavesTheQuestionOpen.class,
                    "It stops waiting when the turn is cancelled, but the person still sees the question.",
                    "cancel",
                    "shared-gate")
            .nearMiss(
                    NearMisses.RemembersTheNo.class,
                    "One no covers later calls of that tool, so the person cannot allow a better one.",
                    "any-calls")
            .alternative(QueueGate.class)
            .fills((parts, version) -> parts.withApprovalGate(version.create()))
            .caughtBy(Invariant.ONCE_AND_APPROVED)
            .reference(AskFirstGate.class);

    private ApprovalGateLab() {}
}
