// Checks that the prose keeps up with the labs, and each language with the other.
import { faultIn } from './course.js'
import { SHELLS } from './passages.js'

/** Both languages must hold the same commands, markers and headings, in the same order. */
export function checkTranslation({ en, zh }, problems) {
  for (const [what, of] of Object.entries({ command: commands, marker: markers, section: sections, heading: levels })) {
    const [english, chinese] = [of(en), of(zh)]
    const longer = english.length > chinese.length ? english : chinese
    const at = longer.findIndex((_, i) => english[i] !== chinese[i])
    if (at < 0) continue
    const said = (list) => (list[at] ? `"${list[at]}"` : 'missing')
    problems.add(zh.source, `${what} ${at + 1} is ${said(chinese)} here, and ${said(english)} in English`)
  }
}

function commands(document) {
  return document.fences
    .filter((fence) => SHELLS.includes(fence.language))
    .flatMap((fence) => fence.code.split('\n'))
    .map((line) => line.replace(/(^|\s+)#\s.*/, '').trim())
    .filter(Boolean)
}

/** The sources of numbers are named only in English. */
function markers(document) {
  const shared = document.comments.filter(({ kind }) => kind && kind !== 'numbers')
  return shared.map(({ kind, argument }) => `${kind}: ${argument}`)
}

/** The site finds a heading's translation by its position. */
function levels(document) {
  return document.headings.map(({ level }) => '#'.repeat(level))
}

/** A heading that is a lab's name is not translated. */
function sections(document) {
  const headings = document.headings.filter(({ level }) => level === 2)
  return headings.map(({ text }) => (/^[a-z0-9-]+$/.test(text) ? text : 'a heading in words'))
}

/** Every lab needs a section in its chapter's lesson, and a row in that lesson's table of labs. */
export function checkLabs({ lesson, labs }, problems) {
  for (const document of [lesson.en, lesson.zh]) {
    for (const lab of labs) {
      if (!sections(document).includes(lab.name)) problems.add(document.source, `there is no section "## ${lab.name}"`)
      if (!faultIn(document, lab)) problems.add(document.source, `no row of its table links to #${lab.name}`)
    }
  }
}

export function checkHasFigure(lesson, problems) {
  if (!lesson.en.comments.some(({ kind }) => kind === 'figure')) {
    problems.add(lesson.en.source, 'a lesson needs at least one figure')
  }
}

/** Where a page says that `SomeNearMiss` breaks `some-rule`, the proof must agree. */
export function checkClaims(document, proof, problems) {
  const versions = proof.flatMap((lab) => lab.versions)
  for (const [claim, name, rule] of document.text.matchAll(/`([A-Z]\w+)`\s+breaks\s+`([a-z0-9-]+)`/g)) {
    if (!versions.some((version) => version.name === name && version.failed.includes(rule))) {
      problems.add(document.source, `the proof does not show that ${claim}`)
    }
  }
}
