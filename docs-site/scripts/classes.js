// The list of the reference's public classes, from its sources.
import fs from 'node:fs'
import path from 'node:path'
import { readText } from './document.js'
import { plain, table } from './markup.js'

const SOURCES = 'freya-reference/src/main/java'
const HEADS = { en: ['Class', 'What it is'], zh: ['类', '说明（英文）'] }

/** A table for each package: its public classes, each with the first sentence of its Javadoc. */
export function classTables(root, language) {
  const folder = path.join(root, SOURCES)
  const packages = new Map()
  for (const file of fs.existsSync(folder) ? fs.readdirSync(folder, { recursive: true }).sort() : []) {
    const source = file.endsWith('.java') ? readText(path.join(folder, file)) : ''
    if (!/^public /m.test(source)) continue
    const name = path.dirname(file).replaceAll(path.sep, '.')
    const row = [`\`${path.basename(file, '.java')}\``, plain(firstSentence(source))]
    packages.set(name, [...(packages.get(name) ?? []), row])
  }
  return [...packages].map(([name, rows]) => `## \`${name}\`\n\n${table(HEADS[language], rows)}`).join('\n\n')
}

function firstSentence(source) {
  const javadoc = source.match(/^\/\*\*([\s\S]*?)\*\//m)?.[1] ?? ''
  const text = javadoc
    .replace(/^ *\*/gm, '')
    .replace(/^ *@[\s\S]*/m, '')
    .replace(/\{@\w+\s+#?((?:[^{}]|\{[^{}]*\})*)\}/g, '$1')
    .replace(/\s+/g, ' ')
  return text.trim().split(/(?<=\.) /)[0]
}
