// The controls for faults and parts. The server holds their state.
import { byId, make } from './dom.js'

const ROLES = ['naive', 'mine', 'reference']
const NOT_SCRIPTED = 'Off, because only the scripted provider fails on demand. Start with --model scripted to use them.'

const pane = byId('switches')

/** `change` is given `{faults, parts}`, the whole wanted state. */
export function setUpSwitches(change) {
  pane.onchange = () => change(chosen())
  byId('recompile').onclick = () => change(chosen())
  byId('reset-switches').onclick = () => change({})
}

function chosen() {
  const checked = (id) => [...byId(id).querySelectorAll(':checked')]
  return {
    faults: checked('faults').map((input) => input.value),
    parts: Object.fromEntries(checked('parts').map((input) => [input.name, input.value])),
  }
}

export function showSwitches({ scripted, faults, parts }) {
  // Built once, so that an update does not lose the focus or a click in progress.
  if (!byId('faults').hasChildNodes()) {
    byId('faults').append(...faults.map(faultSwitch))
    byId('parts').append(...chaptersOf(parts).map(chapterGroup))
  }
  for (const { id, on } of faults) Object.assign(byId(`fault-${id}`), { checked: on, disabled: !scripted })
  for (const { id, role, started } of parts) {
    byId(`${id}-${role}`).checked = true
    Object.assign(byId(`${id}-mine`), { disabled: !started, title: started ? '' : `Begin with ./lab start ${id}` })
  }
  byId('parts').childNodes.forEach(showReplaced)
  const effects = faults.filter((fault) => fault.on).map((fault) => fault.effect)
  byId('faults-note').textContent = scripted ? effects.join('\n') || 'None is on.' : NOT_SCRIPTED
  byId('recompile').hidden = !parts.some((part) => part.role === 'mine')
}

const choice = (label, input) => make('label.choice', make('input', input), label)

const faultSwitch = ({ id, label, effect }) =>
  choice(label, { type: 'checkbox', id: `fault-${id}`, value: id, title: effect })

const chaptersOf = (parts) =>
  [...new Set(parts.map((part) => part.chapter))].map((title) => ({
    title,
    parts: parts.filter((part) => part.chapter === title),
  }))

const chapterGroup = ({ title, parts }) =>
  make('details.chapter', make('summary', title, make('span.tag.warn', { hidden: true })), ...parts.map(partSwitch))

/** A closed chapter still shows how many of its parts are replaced. It opens when the first one is. */
function showReplaced(chapter) {
  const replaced = chapter.querySelectorAll(':checked:not([value=reference])').length
  const tag = chapter.querySelector('summary .tag')
  if (replaced && tag.hidden) chapter.open = true
  Object.assign(tag, { hidden: !replaced, textContent: `${replaced} replaced` })
}

function partSwitch({ id, title }) {
  const options = ROLES.map((value) => choice(value, { type: 'radio', id: `${id}-${value}`, name: id, value }))
  return make(
    'div.part',
    { role: 'radiogroup', ariaLabel: id },
    make('span', { title }, id),
    make('div.roles', ...options),
  )
}
