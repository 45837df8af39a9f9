// Cuts a rendered page into the sections that the search indexes.
import MarkdownIt from 'markdown-it'
import { fold } from './terms.js'

const HEADING = /<h([1-6]) id="([^"]*)"[^>]*>(.*?)<\/h\1>/g
const { unescapeAll } = new MarkdownIt().utils

// These pages mention much and explain little, so they come after a page that has the same words.
const WEIGHTS = { changelog: 0.5, classes: 0.2 }

/** `route` is like /zh/manual/agent, and `labs` are the search targets of scripts/lab-texts.js. */
export function sectionsOf(route, html, labs) {
  const page = route.replace(/^\/(zh\/)?/, '')
  const weight = WEIGHTS[page] ?? 1
  const headings = [...html.matchAll(HEADING)]
  const titles = []
  const sections = headings.map((heading, i) => {
    const [whole, level, anchor, title] = heading
    titles.length = level - 1
    titles.push(textOf(title))
    const section = html.slice(heading.index + whole.length, headings[i + 1]?.index)
    const lab = labs.find((each) => each.anchor === anchor && each.route === route)
    const classes = page === 'classes' ? firstCells(section).join(' ') : undefined
    const text = {
      body: textOf(section),
      weight,
      names: lab && fold(lab.names.join(' ')),
      symptoms: lab?.symptoms.join('\n'),
      classes,
    }
    return { anchor, titles: titles.filter(Boolean), text }
  })
  // Each symptom is found in its lesson already.
  return page === 'symptoms' ? sections.slice(0, 1) : sections
}

function firstCells(html) {
  return [...html.matchAll(/<tr>\s*<td>(.*?)<\/td>/g)].map(([, cell]) => textOf(cell))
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
