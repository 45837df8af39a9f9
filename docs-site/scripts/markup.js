// Writes Markdown.

/** Markdown that shows exactly this text, in a table's cell too. */
export function plain(text) {
  return text.replace(/[!-/:-@[-`{-~]/g, '\\$&')
}

/** The items are Markdown. */
export function list(items) {
  return items.map((item) => `- ${item}`).join('\n')
}

/** The cells are Markdown. */
export function table(head, rows) {
  const lines = [head, head.map(() => '---'), ...rows]
  return lines.map((cells) => `| ${cells.map(withoutBars).join(' | ')} |`).join('\n')
}

function withoutBars(cell) {
  return String(cell).replace(/(?<!\\)\|/g, '\\|')
}
