package freyalab.cli;

import freyalab.ch08.thoughtfilter.ThoughtFilterLab;
import freyalab.kit.lab.Lab;
import freyalab.kit.work.LearnerSource;

/** Files that a learner might write for the thought filter lab. */
public final class Filters {
    public static final Lab<?> LAB = ThoughtFilterLab.LAB;
    public static final String STARTER = LearnerSource.starter(LAB);
    public static final String SOLUTION = LearnerSource.solution(LAB);
    private static final String ACCEPT = "public Split accept(String chunk) {";

    private Filters() {}

    /** The file, with these statements put on the first line of its {@code accept}. */
    public static String doing(String statements, String file) {
        if (!file.contains(ACCEPT)) {
            throw new IllegalArgumentException("the lab no longer has " + ACCEPT);
        }
        return file.replace(ACCEPT, ACCEPT + statements);
    }

    /** Where {@link #doing} puts its statements, as a verdict names the place. */
    public static String placeIn(String file) {
        return "MyThoughtFilter.java:"
                + file.substring(0, file.indexOf(ACCEPT) + 1).lines().count();
    }
}
