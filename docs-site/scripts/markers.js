import { component } from './document.js'
import { labJson } from './lab.js'
import { SiteError } from './problems.js'
import { figure, run } from './runs.js'

const MARKERS = {
  run,
  figure,

  // Read by numbers.js, and shown nowhere.
  numbers: () => '',

  proof(argument, { lab }) {
    const labs = labJson(lab, ['prove']).filter(({ id }) => [id, ...id.split('/')].includes(argument))
    if (labs.length === 0) throw new SiteError(`the proof has no lab or chapter ${argument}`)
    return component('ProofMatrix', { labs })
  },

  download(argument) {
    if (argument !== 'lab.jar') throw new SiteError(`there is no download ${argument}; use lab.jar`)
    return component('JarDownload', {})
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
    const expanded = problems.attempt(where, () => expand(kind, argument, { ...course, document })) ?? ''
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
