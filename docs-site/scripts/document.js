import fs from 'node:fs'
import path from 'node:path'
import Slugger from 'github-slugger'
import MarkdownIt from 'markdown-it'

const markdown = new MarkdownIt({ html: true })
const COMMENT = /^\s*<!--([\s\S]*?)-->\s*$/
const FRONT_MATTER = /^---\n[\s\S]*?\n---\n/
const MARKER = /^\s*([a-z]+):\s*(.*?)\s*$/

/** A text file, whichever editor saved it. */
export function readText(file) {
  return fs
    .readFileSync(file, 'utf8')
    .replace(/^\uFEFF/, '')
    .replaceAll('\r\n', '\n')
}

/** What the site needs to know of one Markdown file. `from` and `to` are a range of its `lines`. */
export function readDocument(root, source) {
  const text = readText(path.join(root, source))
  // As Markdown, the last lines of front matter would be a heading.
  const body = text.replace(FRONT_MATTER, (head) => head.replace(/.+/g, ''))
  const tokens = markdown.parse(body, {})
  const slugger = new Slugger()
  const lines = text.split('\n')
  const document = { source, text, lines, headings: [], comments: [], fences: [], links: [], rows: [] }
  let from = 0
  tokens.forEach((token, i) => {
    from = token.map?.[0] ?? from
    const place = { where: `${source}:${from + 1}`, from, to: token.map?.[1] }
    if (token.type === 'heading_open') {
      const words = tokens[i + 1].children.map((child) => child.content).join('')
      document.headings.push({ level: Number(token.tag[1]), text: words, id: slugger.slug(words) })
    } else if (token.type === 'tr_open') {
      document.rows.push([])
    } else if (token.type === 'td_open' || token.type === 'th_open') {
      document.rows.at(-1).push(tokens[i + 1].content)
    } else if (token.type === 'fence') {
      document.fences.push({ ...place, language: token.info.trim().split(/\W/)[0].toLowerCase(), code: token.content })
    } else if (token.type === 'html_block' && COMMENT.test(token.content)) {
      const [, kind, argument] = token.content.match(COMMENT)[1].match(MARKER) ?? []
      document.comments.push({ ...place, kind, argument })
    }
    for (const child of token.children ?? []) {
      if (child.type === 'link_open') document.links.push({ ...place, href: child.attrGet('href') })
      if (child.type === 'image') document.links.push({ ...place, href: child.attrGet('src') })
    }
  })
  return document
}

/** A fence that nothing in its body can close. */
export function fence(info, body) {
  const longest = (body.match(/`+/g) ?? []).reduce((most, run) => Math.max(most, run.length), 2)
  const ticks = '`'.repeat(longest + 1)
  return `${ticks}${info}\n${body.trimEnd()}\n${ticks}`
}

/** A fence of JSON, which .vitepress/markdown.js turns into a component. */
export function component(name, props) {
  // VitePress acts on an include comment wherever it stands, so none may appear in a run's output.
  return fence(`component ${name}`, JSON.stringify(props).replace(/[<\u2028\u2029]/g, asEscape))
}

function asEscape(character) {
  return `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`
}
