package freyalab.cli;

/** Does once what the short commands do, so that {@code ./lab} learns which classes to put in its shared archive. */
final class Rehearsal {
    private Rehearsal() {}

    public static void main(String[] args) {
        Main.execute("list");
        Main.execute("list", "--json");
        Main.execute("ask", "--model", "scripted", "--json", "List my files");
        System.exit(0);
    }
}
