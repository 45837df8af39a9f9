package freyalab.cli.share;

import freyalab.kit.text.Text;

/** Makes text safe as the content of an element. */
public final class Html {
    private Html() {}

    public static String escape(String text) {
        return Text.plain(text).replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;");
    }

    /** The text, with a mark around what is left when the start and the end that both texts share are taken off. */
    static String markDifference(String text, String other) {
        int[] points = text.codePoints().toArray();
        int[] others = other.codePoints().toArray();
        int shorter = Math.min(points.length, others.length);
        int start = 0;
        while (start < shorter && points[start] == others[start]) {
            start++;
        }
        int end = 0;
        while (end < shorter - start && points[points.length - 1 - end] == others[others.length - 1 - end]) {
            end++;
        }
        return escape(new String(points, 0, start))
                + "<mark>" + escape(new String(points, start, points.length - start - end)) + "</mark>"
                + escape(new String(points, points.length - end, end));
    }
}
