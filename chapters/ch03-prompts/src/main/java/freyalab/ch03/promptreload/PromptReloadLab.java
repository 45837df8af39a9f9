package freyalab.ch03.promptreload;

import freyalab.kit.lab.Invariant;
import freyalab.kit.lab.Lab;
import freyalab.reload.AtomicPromptStore;
import freyalab.reload.PromptStore;

public final class PromptReloadLab {
    public static final Lab<PromptStore> LAB = Lab.define("ch03/prompt-reload", 2, PromptStore.class)
            .title("A request during a reload gets an empty prompt")
            .symptoms("""
                    Under load, the agent now and then answers without its persona, although the prompt files are fine.
                    Just after an edit, one request follows the new rules in one file and the old rules in another.
                    After a prompt file was saved in another encoding, the agent is back to its default personality.
                    """)
            .keywords("hot reload, hot update, file watcher, ConcurrentHashMap clear, stale override, atomic swap")
            .takes(25, "Threads and locks")
            .task("""
                    reload() lays the files over the defaults. current() gives one whole version, and that map never changes.
                    Many threads call both. When reload() returns, current() has every edit that was made before that call.
                    A deleted file's text goes. A file that cannot be read stays as it is in the current version, and the others load.
                    If the folder cannot be listed, the whole version stays.
                    Warn of each fault with the exception's message, and for a file also with its name.
                    Warn again only if the message changes, or if the fault had gone and comes back.
                    """)
            .naive(NaivePromptStore.class)
            .fails("whole-version", "a request got")
            .fails("turn-keeps-version", "has changed")
            .fails("last-good", "current() gave")
            .fails("warns-once", "warning")
            .fails("overlapping-reloads", "current() gave")
            .fails("any-sequence", "reload()")
            .nearMiss(
                    NearMisses.FileByFile.class,
                    "It publishes each file as soon as it is read, so a request can get a new file beside an old one.",
                    "whole-version")
            .nearMiss(
                    NearMisses.LockedView.class,
                    "It locks both methods, but hands out the map that it refills. So a turn's prompt changes under it.",
                    "turn-keeps-version",
                    "any-sequence")
            .nearMiss(
                    NearMisses.SilentDefault.class,
                    "It takes a file that cannot be read for one that is not there, and silently uses the default.",
                    "last-good",
                    "warns-once",
                    "any-sequence")
            .nearMiss(
                    NearMisses.KeepsDeleted.class,
                    "It starts each version from the one before, so a deleted file's text stays until a restart.",
                    "whole-version",
                    "deleted-file",
                    "any-sequence")
            .nearMiss(
                    NearMisses.WarnsOnlyOnce.class,
                    "It remembers a warning for ever, so it says nothing when a mended file breaks again.",
                    "warns-once",
                    "any-sequence")
            .nearMiss(
                    NearMisses.SkipsWhenBusy.class,
                    "It skips a reload while another one runs, although that one may have read the file before the edit.",
                    "overlapping-reloads")
            .nearMiss(
                    NearMisses.EmptyIsAbsent.class,
                    "It takes an empty file for a missing one, so a user cannot turn a default off.",
                    "overrides",
                    "any-sequence")
            .alternative(LockedPromptStore.class)
            .fills((parts, version) -> parts.with(PromptStore.SLOT, version::create))
            .caughtBy(Invariant.INSTRUCTIONS_SENT)
            .reference(AtomicPromptStore.class);

    private PromptReloadLab() {}
}
