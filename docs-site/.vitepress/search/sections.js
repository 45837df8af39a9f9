// Cuts a rendered page into the sections that the search indexes.
import MarkdownIt from 'markdown-it'

const HEADING = /<h([1-6]) id="([^"]*)"[^>]*>(.*?)<\/h\1>/g
const { unescapeAll } = new MarkdownIt().utils

// These pages mention much and explain little, so they come after a page that has the same words.
const WEIGHTS = { changelog: 0.5, classes: 0.2 }

/** `labs` are the search targets of scripts/lab-texts.js. */
export function sectionsOf(file, html, labs) {
  const isPage = (route) => file.replaceAll('\\', '/').endsWith(`/${route}.md`)
  const weight = WEIGHTS[Object.keys(WEIGHTS).find(isPage)] ?? 1
  const headings = [...html.matchAll(HEADING)]
  const titles = []
  const sections = headings.map((heading, i) => {
    const [whole, level, anchor, title] = heading
    titles.length = level - 1
    titles.push(textOf(title))
    const body = textOf(html.slice(heading.index + whole.length, headings[i + 1]?.index))
    const lab = labs.find((each) => each.anchor === anchor && isPage(each.route))
    const text = { body, weight, names: lab?.names.join(' '), symptoms: lab?.symptoms.join('\n') }
    return { anchor, titles: titles.filter(Boolean), text }
  })
  // Each symptom is found in its lesson already.
  return isPage('symptoms') ? sections.slice(0, 1) : sections
}

/** What a reader sees, with a line for each paragraph, item, table row and block of code. */
function textOf(html) {
  return html
    .replace(/<a class="header-anchor".*?<\/a>|<span class="lang">.*?<\/span>/g, '')
    .replace(/\s+/g, ' ')
    .replace(/<\/t[dh]> ?(?=<t[dh])/g, ' · ')
    .replace(/<\/(p|li|tr|pre|summary)>/g, '\n')
    .replace(/<[^>]*>/g, '')
    .replace(/&#?\w+;/g, unescapeAll)
    .replace(/\s*\n\s*/g, '\n')
    .trim()
}
