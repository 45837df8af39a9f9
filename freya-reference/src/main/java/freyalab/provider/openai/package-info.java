/** OpenAI's chat completions protocol, which most other servers speak too. */
@NullMarked
package freyalab.provider.openai;

import org.jspecify.annotations.NullMarked;
