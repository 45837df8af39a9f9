package freyalab.refusal;

import java.util.List;

/** Why a call failed, in terms of what can be done to the history. */
sealed interface Diagnosis {
    /** The server takes the history without these parts. */
    record RefusedParts(List<Part> parts) implements Diagnosis {}

    /** The server takes every part, but not so many of them. */
    record TooLarge() implements Diagnosis {}

    /** No probe blamed the history: the server takes it now, or another error ended the search. */
    record NotRepeated() implements Diagnosis {}

    /** The server fails without the history too, or its answers are not steady enough to tell. */
    record ServerFault() implements Diagnosis {}
}
