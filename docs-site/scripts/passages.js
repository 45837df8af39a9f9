import MarkdownIt from 'markdown-it'
import { numbersIn } from './numerals.js'

export const SHELLS = ['sh', 'bash', 'shell', 'console']

const markdown = new MarkdownIt({ html: true })
const MARKER = /^<!--\s*([a-z]+):\s*(.*?)\s*-->\s*$/
const COMMAND = /^\.\/lab run (\w.*?)(\s+#\s.*)?$/gm
const TASK = '**Your task'

/**
 * A lesson's paragraphs, lists, tables and blocks of plain text, each with its numbers and with the `sources` that the
 * markers under it name. `run` is the first run of the passage's section, or else of the lesson.
 * `discussesRun` is decided by English words, so it means nothing in a translation.
 */
export function passagesOf({ source, text }) {
  const lines = text.split('\n')
  const passages = []
  const runs = []
  let section = { beforeTask: true }
  let marker

  for (const token of markdown.parse(text, {}).filter(({ level, map }) => level === 0 && map)) {
    const [from, to] = token.map
    const body = lines.slice(from, to).join('\n')
    const isQuotedCode = marker?.kind === 'source'
    const [, kind, argument] = body.match(MARKER) ?? []
    marker = { kind, argument }

    if (token.type === 'heading_open') {
      if (token.tag === 'h2') section = { beforeTask: true }
    } else if (kind === 'numbers') {
      passages.at(-1)?.sources.push(argument)
    } else if (kind === 'run' || kind === 'figure') {
      runs.push({ section, command: argument })
    } else if (token.type === 'fence' && SHELLS.includes(token.info.trim())) {
      for (const [, command] of token.content.matchAll(COMMAND)) runs.push({ section, command })
    } else if (token.type !== 'html_block' && !isQuotedCode) {
      if (body.startsWith(TASK)) section.beforeTask = false
      const prose = token.type === 'fence' ? body.replaceAll('`', ' ') : body
      const place = { where: `${source}:${from + 1}`, from, section, beforeTask: section.beforeTask }
      passages.push({ ...place, type: token.type, body, numbers: numbersIn(prose), sources: [] })
    }
  }

  const names = runs.map(({ command }) => command.match(/\w+/)[0])
  const mention = new RegExp(`\\b(${['[Ee]xperiment', ...names].join('|')})\\b|\`--\\w`)
  return passages.map(({ section, beforeTask, ...passage }) => {
    const own = runs.find((run) => run.section === section)
    const discussesRun = (own && beforeTask) || mention.test(passage.body) || passage.sources.length > 0
    return { ...passage, run: (own ?? runs[0])?.command, discussesRun }
  })
}
