package freyalab.cli.chaos;

import freyalab.bigresult.ResultStore;
import freyalab.kit.lab.Invariant;
import java.util.HashMap;
import java.util.Map;

/** Stands in for the files of saved results, and checks what takes the place of a result that is over the limit. */
final class BigResultObserver implements ResultStore {
    static final int MAX_CHARS = 3_000;

    /** So much of each end must be shown. The lab asks for more, and its contract checks that. */
    private static final int END_CHARS = 100;

    private final RunLog log;
    private final Map<String, String> pathOfText = new HashMap<>();

    BigResultObserver(RunLog log) {
        this.log = log;
    }

    @Override
    public String save(String text) {
        return pathOfText.computeIfAbsent(text, any -> "results/" + pathOfText.size() + ".txt");
    }

    void check(String output, String stored) {
        String result = "a result of " + output.length() + " characters";
        String path = pathOfText.get(output);
        if (!stored.contains(output.substring(0, END_CHARS))
                || !stored.contains(output.substring(output.length() - END_CHARS))) {
            log.broken(Invariant.TRUE_RESULTS, result + " lost its start or its end");
        } else if (stored.length() > MAX_CHARS) {
            log.broken(
                    Invariant.BIG_RESULTS_SAVED,
                    result + " entered the history with " + stored.length() + ", though the limit is " + MAX_CHARS);
        } else if (path == null || !stored.contains(path)) {
            log.broken(
                    Invariant.BIG_RESULTS_SAVED, result + " was cut, but the model was told of no file with all of it");
        }
    }
}
