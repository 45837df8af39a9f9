// The markers that show an experiment's run.
import fs from 'node:fs'
import path from 'node:path'
import { component, readText } from './document.js'
import { labJson } from './lab.js'
import { SiteError } from './problems.js'

const FIGURES = path.join(import.meta.dirname, '../.vitepress/theme/figures')

/** The text and the data of one process, because two runs of a race would disagree. */
export function runOf(lab, command) {
  const { printed, ...data } = labJson(lab, ['run', ...words(command), '--with-text'])
  return { printed, data }
}

export function run(argument, { lab }) {
  return component('RunOutput', { command: argument, text: runOf(lab, argument).printed })
}

export function figure(argument, { lab, document }) {
  const [name] = words(argument)
  if (!fs.readdirSync(FIGURES).includes(`${name}.vue`)) {
    throw new SiteError(`there is no figure ${name}; add docs-site/.vitepress/theme/figures/${name}.vue`)
  }
  checkFigure(name, readText(path.join(FIGURES, `${name}.vue`)))
  const printed = document.comments.filter((each) => each.kind === 'run' && words(each.argument)[0] === name)
  if (printed.length > 0 && !printed.some((each) => each.argument === argument)) {
    throw new SiteError(`the figure needs the options of the run that this page prints: ${printed[0].argument}`)
  }
  return component('LabFigure', { name, command: argument, data: runOf(lab, argument).data })
}

/** A figure's component must have its sentence, and no number but the 0 and 1 that indexes need. */
export function checkFigure(name, source) {
  const [, attributes = ''] = source.match(/<TryThis\b((?:"[^"]*"|[^">])*)\/>/) ?? []
  const sentence = (language) => attributes.match(new RegExp(`\\b${language}="([^"]*)"`))?.[1] ?? ''
  if (!/[a-z]/.test(sentence('en')) || !/\p{Script=Han}/u.test(sentence('zh'))) {
    throw new SiteError(`${name}.vue needs <TryThis en="…" zh="…" />: what to try and what to see, in each language`)
  }
  const numbers = source.replace(/<style[\s\S]*<\/style>/, '').match(/(?<!\w)\d+(\.\d+)?/g) ?? []
  const typed = numbers.find((number) => number !== '0' && number !== '1')
  if (typed) throw new SiteError(`${name}.vue types in the number ${typed}; take it from the experiment's data`)
}

/** Splits at spaces outside quotes. No shell sees the words. */
function words(text) {
  return [...text.matchAll(/'([^']*)'|"([^"]*)"|(\S+)/g)].map((match) => match[1] ?? match[2] ?? match[3])
}
