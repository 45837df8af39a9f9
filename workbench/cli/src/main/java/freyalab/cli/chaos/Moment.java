package freyalab.cli.chaos;

/** The nth time in a step, from 1, that the agent comes to a point where it meets the outside world. */
record Moment(Point point, int nth) {
    enum Point {
        REQUEST("as request %d is sent", 3),
        EVENT("as event %d arrives", 60),
        TEXT("at piece %d of the text", 10),
        PAUSE("during pause %d before a retry", 2),
        APPROVAL("when asked for approval %d", 1),
        TOOL("during tool run %d", 2);

        private final String story;

        /** A later one would seldom be reached. */
        final int latest;

        Point(String story, int latest) {
            this.story = story;
            this.latest = latest;
        }
    }

    @Override
    public String toString() {
        return point.story.replace("%d", Integer.toString(nth));
    }
}
