// The markers that show an experiment's run.
import fs from 'node:fs'
import path from 'node:path'
import { component } from './document.js'
import { labJson } from './lab.js'
import { SiteError } from './problems.js'

const FIGURES = path.join(import.meta.dirname, '../.vitepress/theme/figures')

export function run(argument, { lab }) {
  return component('RunOutput', { command: argument, text: lab(['run', ...words(argument)]) })
}

export function figure(argument, { lab }) {
  const [name] = words(argument)
  if (!fs.readdirSync(FIGURES).includes(`${name}.vue`)) {
    throw new SiteError(`there is no figure ${name}; add docs-site/.vitepress/theme/figures/${name}.vue`)
  }
  return component('LabFigure', { name, command: argument, data: labJson(lab, ['run', ...words(argument)]) })
}

/** Splits at spaces outside quotes. No shell sees the words. */
function words(text) {
  return [...text.matchAll(/'([^']*)'|"([^"]*)"|(\S+)/g)].map((match) => match[1] ?? match[2] ?? match[3])
}
