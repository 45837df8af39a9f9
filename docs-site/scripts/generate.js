import fs from 'node:fs'
import path from 'node:path'
import { discover } from './catalog.js'
import { classTables } from './classes.js'
import { checkClaims, checkHasFigure, checkLabs, checkTranslation } from './coverage.js'
import { chaptersOf, chapterTable, checkTypedLists } from './course.js'
import { fence, readText } from './document.js'
import { labJson } from './lab.js'
import { searchTargets, symptomLists, withLabFacts } from './lab-texts.js'
import { resolveLink } from './links.js'
import { expandMarkers } from './markers.js'
import { checkNumbers } from './numbers.js'
import { Problems } from './problems.js'
import { checkSnippets } from './snippets.js'

const PREFIXES = { en: '/', zh: '/zh/' }
const HIGHLIGHTED = ['java', 'js', 'json', 'md', 'py', 'sh', 'vue', 'xml']
const UNTRANSLATED =
  '::: info 本页只有英文版\n课文，以及学习和教学要用到的手册页面，都有中文版。介绍参考实现和项目开发的页面只有英文版。\n:::\n\n'

/** Checks the course's Markdown, and writes what VitePress builds from: the pages, site.json and labs.json. */
export function generate(root, out, lab) {
  const problems = new Problems()
  const pages = discover(root, problems)
  const documents = pages.flatMap((page) => [page.en, page.zh]).filter(Boolean)
  const write = writerTo(out)

  // What needs no run is checked first, so that a slip in the text is reported in a moment.
  documents.forEach((document) => checkSnippets(root, document, problems))
  pages.filter((page) => page.zh).forEach((page) => checkTranslation(page, problems))
  pages.filter((page) => page.group === 'lessons').forEach((page) => checkHasFigure(page, problems))
  const editions = pages.flatMap((page) => Object.keys(PREFIXES).map((language) => edition(page, language)))
  problems.throwIfAny()

  const chapters = chaptersOf(pages, labJson(lab, ['list']), problems)
  chapters.forEach((chapter) => checkLabs(chapter, problems))
  checkTypedLists(root, chapters, documents, problems)
  problems.throwIfAny()

  chapters.forEach(({ lesson }) => checkNumbers(lesson, lab, problems))
  problems.throwIfAny()

  const proof = labJson(lab, ['prove'])
  documents.forEach((document) => checkClaims(document, proof, problems))
  const lists = { en: listsIn('en'), zh: listsIn('zh') }
  for (const { file, document, language, notice } of editions) {
    const text = expandMarkers(document, { lab, lists: lists[language] }, problems)
    const chapter = chapters.find(({ lesson }) => lesson[language] === document)
    write(file, withNotice(chapter ? withLabFacts(text, chapter, language) : text, notice))
  }
  problems.throwIfAny()

  const links = Object.fromEntries(editions.map((each) => [each.file, each.links]))
  write('site.json', JSON.stringify({ pages: pages.map(summary), links }))
  const targets = Object.entries(PREFIXES).flatMap(([language, prefix]) => searchTargets(chapters, language, prefix))
  write('labs.json', JSON.stringify(targets))

  function listsIn(language) {
    return {
      chapters: chapterTable(chapters, language, PREFIXES[language]),
      symptoms: symptomLists(chapters, language, PREFIXES[language]),
      classes: classTables(root, language),
    }
  }

  function edition(page, language) {
    const document = page[language] || page.en
    const links = {}
    for (const { href, where } of document.links) {
      const link = problems.attempt(where, () => resolveLink(root, pages, document, href, PREFIXES[language]))
      links[href] = link?.url
      if (link?.file) carry(root, link.file, write)
    }
    const file = `${PREFIXES[language].slice(1)}${page.route}.md`
    return { file, document, language, links, notice: page[language] ? '' : UNTRANSLATED }
  }
}

function summary({ group, name, route, en, zh }) {
  const title = (document) => document.headings[0]?.text ?? name
  return { group, name, route, title: { en: title(en), zh: title(zh || en) } }
}

/** The notice stands above the title, where the search does not index it. */
function withNotice(text, notice) {
  return text.replace(/^(---\n[\s\S]*?\n---\n)?/, (frontMatter) => frontMatter + notice)
}

/** Copies a linked image, or gives a linked file or folder a page that shows it. */
function carry(root, { target, route, image }, write) {
  const file = path.join(root, target)
  if (image) return write(route, fs.readFileSync(file))
  const extension = path.extname(target).slice(1)
  const body = fs.statSync(file).isDirectory()
    ? fence('text', listing(file))
    : fence(HIGHLIGHTED.includes(extension) ? extension : 'text', readText(file))
  const head = '---\nsearch: false\naside: false\nprev: false\nnext: false\n---\n'
  const text = `${head}# \`${path.basename(target)}\`\n\n\`${target}\`\n\n${body}\n`
  Object.values(PREFIXES).forEach((prefix) => write(`${prefix}${route}.md`, text))
}

function listing(folder) {
  const names = fs.readdirSync(folder).filter((name) => !['target', 'node_modules', '.git'].includes(name))
  return names.sort().join('\n')
}

function writerTo(out) {
  fs.rmSync(out, { recursive: true, force: true })
  return (file, content) => {
    fs.mkdirSync(path.dirname(path.join(out, file)), { recursive: true })
    fs.writeFileSync(path.join(out, file), content)
  }
}
