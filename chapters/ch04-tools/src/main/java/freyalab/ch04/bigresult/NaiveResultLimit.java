package freyalab.ch04.bigresult;

import freyalab.bigresult.ResultLimit;
import freyalab.bigresult.ResultStore;

/** Passes every result on whole: the model asked for it, and only the model knows which part it needs. */
public final class NaiveResultLimit implements ResultLimit {
    public NaiveResultLimit(int maxChars) {}

    @Override
    public String apply(String result, ResultStore store) {
        return result;
    }
}
