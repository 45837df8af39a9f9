package ch05.poisonedhistory;

import freyalab.message.Message;
import freyalab.refusal.RefusalSearch;
import java.util.List;

/** Most errors pass, so it tries the history again. It never takes anything out, because that is the user's data. */
public final class MyRefusalSearch implements RefusalSearch {
    private static final int TRIES = 2;

    public MyRefusalSearch() {}

    @Override
    public Finding search(List<Message> history, Server server) {
        for (int i = 0; i < TRIES; i++) {
            if (!server.refuses(history)) {
                return new Accepted();
            }
        }
        return new Unknown();
    }
}
