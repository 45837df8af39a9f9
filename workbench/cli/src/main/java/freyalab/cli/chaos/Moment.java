package freyalab.cli.chaos;

/** The nth time in a step, from 1, that the agent sends, receives, waits or runs a tool. */
record Moment(Point point, int nth) {
    enum Point {
        REQUEST("as request %d is sent", 3),
        EVENT("as event %d arrives", 60),
        TEXT("at piece %d of the text", 10),
        PAUSE("during pause %d before a retry", 2),
        APPROVAL("when asked for approval %d", 1),
        TOOL("during tool run %d", 2);

        private final String description;

        /** The highest n to generate. A step seldom gets further. */
        final int latest;

        Point(String description, int latest) {
            this.description = description;
            this.latest = latest;
        }
    }

    @Override
    public String toString() {
        return point.description.replace("%d", Integer.toString(nth));
    }
}
