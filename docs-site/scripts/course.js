// The course's chapters and labs: the list that the site generates, and checks of the lists that are typed in.
import fs from 'node:fs'
import path from 'node:path'
import { CHANGELOG } from './catalog.js'
import { readDocument } from './document.js'
import { table } from './markup.js'

// These files are also read on a git host, where nothing can be generated. Each must link to exactly these labs.
const EVERY_LAB = { of: 'every lab', takes: () => true }
const NOT_REPLACEABLE = { of: 'the labs that are not replaceable', takes: (lab) => !lab.replaceable }
const LAB_LISTS = {
  'docs-site/manual/syllabus.md': EVERY_LAB,
  'docs-site/manual/syllabus.zh-CN.md': EVERY_LAB,
  'docs-site/pages/tutorial-map.md': EVERY_LAB,
  'docs-site/pages/tutorial-map.zh-CN.md': EVERY_LAB,
  'docs-site/manual/agent.md': NOT_REPLACEABLE,
  'docs-site/manual/agent.zh-CN.md': NOT_REPLACEABLE,
}
const HEADS = { en: ['Chapter', 'Labs', 'One of its faults'], zh: ['章', '练习数', '其中一个故障'] }

/** Each lesson, with its labs from `./lab list --json`. */
export function chaptersOf(pages, labs, problems) {
  const chapters = pages.filter((page) => page.group === 'lessons').map((lesson) => ({ lesson, labs: [] }))
  for (const lab of labs) {
    const [number, name] = lab.id.split('/')
    const chapter = chapters.find(({ lesson }) => lesson.name.startsWith(`${number}-`))
    if (chapter) chapter.labs.push({ ...lab, name })
    else problems.add('chapters', `there is no lesson for the lab ${lab.id}`)
  }
  return chapters
}

/** What the lesson's table of labs says of this lab. */
export function faultIn(lesson, lab) {
  return lesson.rows.find(([first]) => first.endsWith(`](#${lab.name})`))?.[1]
}

/** The chapters as a Markdown table, whose links start with `prefix`. */
export function chapterTable(chapters, language, prefix) {
  const rows = chapters.map(({ lesson, labs }) => {
    const link = `[${lesson[language].headings[0].text}](${prefix}${lesson.route}.md)`
    const fault = labs.length > 0 ? faultIn(lesson[language], labs[0]) : ''
    return [link, labs.length, fault]
  })
  return table(HEADS[language], rows)
}

/** The lists and counts that are typed into the README and the pages must agree with the course. */
export function checkTypedLists(root, chapters, documents, problems) {
  function check(source, how) {
    if (fs.existsSync(path.join(root, source))) how(readDocument(root, source), chapters, problems)
    else problems.add(source, 'is missing: it holds a list of the course')
  }
  check('README.md', checkChapterRows)
  check('README.md', checkCounts)
  Object.keys(LAB_LISTS).forEach((source) => check(source, checkLabLinks))

  // A lesson counts only its own labs, and the changelog counts those of earlier versions.
  documents
    .filter(({ source }) => source !== CHANGELOG && !source.startsWith('chapters/'))
    .forEach((document) => checkCounts(document, chapters, problems))
}

function checkChapterRows(readme, chapters, problems) {
  const rows = readme.rows.filter(([first]) => /\]\(chapters\/[^/]+\/README\.md\)/.test(first))
  const lessons = chapters.map(({ lesson }) => lesson)
  const isRowOf = ([first], lesson) => first.includes(`](${lesson.en.source})`)
  for (const { lesson, labs } of chapters) {
    const row = rows.find((each) => isRowOf(each, lesson))
    const typed = row?.find((cell) => /^\d+$/.test(cell))
    if (!row) problems.add(readme.source, `no row of its table starts with a link to ${lesson.en.source}`)
    else if (typed !== undefined && Number(typed) !== labs.length) {
      problems.add(readme.source, `the row of ${lesson.name} counts ${typed} labs, and the chapter has ${labs.length}`)
    }
  }
  for (const [first] of rows.filter((row) => !lessons.some((lesson) => isRowOf(row, lesson)))) {
    problems.add(readme.source, `the row ${first} names no chapter of the course`)
  }
}

function checkLabLinks(document, chapters, problems) {
  const { of, takes } = LAB_LISTS[document.source]
  const targets = document.links.map(({ href }) => href.replace('.zh-CN.md', '.md'))
  for (const { lesson, labs } of chapters) {
    for (const lab of labs) {
      const linked = targets.some((href) => href.endsWith(`/${lesson.en.source}#${lab.name}`))
      if (linked === takes(lab)) continue
      problems.add(document.source, `must link to ${of}, and ${linked ? 'also links to' : 'misses'} ${lab.id}`)
    }
  }
}

function checkCounts(document, chapters, problems) {
  const labs = chapters.flatMap((chapter) => chapter.labs)
  const counts = {
    chapters: chapters.length,
    labs: labs.length,
    'replaceable labs': labs.filter((lab) => lab.replaceable).length,
    'examined labs': labs.filter((lab) => lab.examined).length,
    个练习: labs.length,
  }
  const phrase = new RegExp(`\\b(\\d+) (${Object.keys(counts).join('|')})`, 'g')
  for (const [said, typed, what] of document.text.replace(/\s+/g, ' ').matchAll(phrase)) {
    if (Number(typed) !== counts[what]) {
      problems.add(document.source, `says "${said}", and the course has ${counts[what]}`)
    }
  }
}
