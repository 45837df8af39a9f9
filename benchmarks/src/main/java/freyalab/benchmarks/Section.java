package freyalab.benchmarks;

import java.io.IOException;
import java.util.List;

/** Benchmarks that share a table. */
interface Section {
    /** The name that picks all of them. */
    String name();

    /** The names of the single benchmarks. */
    default List<String> members() {
        return List.of(name());
    }

    /** Runs some of the members, and returns their table under its heading. */
    String run(List<String> chosen) throws IOException, InterruptedException;
}
