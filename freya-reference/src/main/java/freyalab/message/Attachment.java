package freyalab.message;

import freyalab.support.Api;

/**
 * An image or a sound that goes with a user's message.
 *
 * @param mediaType such as {@code image/png}
 * @param description stands in for the content when a model cannot take it; empty when there is none
 */
@Api
public record Attachment(String name, String mediaType, String base64, String description) {
    /** The capability that a model needs for it: {@code image} or {@code audio}. */
    public String kind() {
        return mediaType.split("/", 2)[0];
    }
}
