/** Anthropic's Messages protocol, which llama.cpp, Ollama and several other vendors serve too. */
@NullMarked
package freyalab.provider.anthropic;

import org.jspecify.annotations.NullMarked;
