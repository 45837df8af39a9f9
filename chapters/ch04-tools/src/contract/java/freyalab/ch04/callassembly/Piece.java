package freyalab.ch04.callassembly;

import static freyalab.provider.ToolCallFragment.NO_INDEX;

import freyalab.provider.CallAssembler;
import freyalab.provider.ToolCallFragment;

/**
 * One fragment of a stream. Unlike a {@link ToolCallFragment}, no version can change it.
 *
 * @param opens whether it is given to {@link CallAssembler#open}, and not to {@link CallAssembler#add}
 */
record Piece(long index, String id, String name, String arguments, String signature, boolean opens) {
    /** Reads "index id name arguments signature". A dash is a missing field, ~ a space, and ' a double quote. */
    static Piece parse(String text) {
        String[] fields = (text.replace('\'', '"').replaceFirst("^open ", "") + " -").split(" ", -1);
        for (int i = 0; i < fields.length; i++) {
            fields[i] = fields[i].equals("-") ? "" : fields[i].replace('~', ' ');
        }
        long index = fields[0].isEmpty() ? NO_INDEX : Long.parseLong(fields[0]);
        return new Piece(index, fields[1], fields[2], fields[3], fields[4], text.startsWith("open "));
    }

    ToolCallFragment fragment() {
        return new ToolCallFragment(index, id, name, arguments, signature);
    }

    @Override
    public String toString() {
        return (opens ? "open(" : "add(") + fragment() + ")";
    }
}
