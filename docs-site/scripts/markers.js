import fs from 'node:fs'
import path from 'node:path'
import { fence } from './document.js'
import { labJson } from './lab.js'
import { SiteError } from './problems.js'

const FIGURES = path.join(import.meta.dirname, '../.vitepress/theme/figures')

// Each marker but `list` becomes a fence of JSON, which .vitepress/markdown.js turns into a component.
const MARKERS = {
  run: (argument, { lab }) => component('RunOutput', { command: argument, text: lab(['run', ...words(argument)]) }),

  figure(argument, { lab }) {
    const [name] = words(argument)
    if (!fs.readdirSync(FIGURES).includes(`${name}.vue`)) {
      throw new SiteError(`there is no figure ${name}; add docs-site/.vitepress/theme/figures/${name}.vue`)
    }
    return component('LabFigure', { name, command: argument, data: labJson(lab, ['run', ...words(argument)]) })
  },

  proof(argument, { lab }) {
    const labs = labJson(lab, ['prove']).filter(({ id }) => [id, ...id.split('/')].includes(argument))
    if (labs.length === 0) throw new SiteError(`the proof has no lab or chapter ${argument}`)
    return component('ProofMatrix', { labs })
  },

  source: (argument) => component('SourceCaption', { path: argument }),

  list(argument, { lists }) {
    if (!Object.hasOwn(lists, argument)) {
      throw new SiteError(`there is no list ${argument}; use ${Object.keys(lists).join(', ')}`)
    }
    return lists[argument]
  },
}

/** The document's text, with each marker replaced by what it stands for, and other comments dropped. */
export function expandMarkers(document, course, problems) {
  const lines = [...document.lines]
  for (const { kind, argument, where, from, to } of document.comments) {
    lines.fill('', from, to)
    if (!kind) continue
    const indent = document.lines[from].split('<!--')[0]
    const expanded = problems.attempt(where, () => expand(kind, argument, course)) ?? ''
    lines[from] = expanded.replace(/^/gm, indent)
  }
  return lines.join('\n')
}

function expand(kind, argument, course) {
  if (!Object.hasOwn(MARKERS, kind)) {
    throw new SiteError(`"${kind}" is no marker; use one of ${Object.keys(MARKERS).join(', ')}`)
  }
  if (argument === '') throw new SiteError(`the ${kind} marker names nothing`)
  return MARKERS[kind](argument, course)
}

function component(name, props) {
  // VitePress acts on an include comment wherever it stands, so none may appear in a run's output.
  return fence(`component ${name}`, JSON.stringify(props).replace(/[<\u2028\u2029]/g, asEscape))
}

function asEscape(character) {
  return `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`
}

/** Splits at spaces outside quotes. No shell sees the words. */
function words(text) {
  return [...text.matchAll(/'([^']*)'|"([^"]*)"|(\S+)/g)].map((match) => match[1] ?? match[2] ?? match[3])
}
