package freyalab.ch06.coldsessions;

import freyalab.kit.contract.Choices;
import freyalab.support.FreyaException;
import java.util.List;
import java.util.concurrent.CompletionException;

/** What one cache is asked to do. It has a few more sessions than places, so most steps decide an eviction. */
record Requests(int capacity, List<Step> steps) {
    enum Action {
        USE,
        ACQUIRE,
        RELEASE,
        FAIL_TO_LOAD,
        ERROR_IN_LOAD,
        WRAPPED_FAILURE_IN_LOAD
    }

    record Step(Action action, String id) {
        void applyTo(WatchedCache cache) {
            switch (action) {
                case USE -> cache.use(id);
                case ACQUIRE -> cache.acquire(id);
                case RELEASE -> cache.release(id);
                case FAIL_TO_LOAD -> cache.failToLoad(id, new FreyaException("the file is damaged"));
                case ERROR_IN_LOAD -> cache.failToLoad(id, new StackOverflowError());
                case WRAPPED_FAILURE_IN_LOAD ->
                    cache.failToLoad(id, new CompletionException(new FreyaException("a read failed")));
            }
        }
    }

    static Requests generate(Choices choices, List<String> ids) {
        int capacity = choices.between(1, 4);
        List<Action> actions = List.of(
                Action.USE,
                Action.USE,
                Action.ACQUIRE,
                Action.RELEASE,
                Action.RELEASE,
                Action.FAIL_TO_LOAD,
                Action.ERROR_IN_LOAD,
                Action.WRAPPED_FAILURE_IN_LOAD);
        return new Requests(
                capacity,
                choices.list(
                        1, 30, () -> new Step(choices.oneOf(actions), choices.oneOf(ids.subList(0, capacity + 2)))));
    }
}
