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
  // Built once, so that an update takes away neither the focus nor a click that is under way.
  if (!byId('faults').hasChildNodes()) {
    byId('faults').append(...faults.map(faultSwitch))
    byId('parts').append(...parts.map(partSwitch))
  }
  for (const { id, on } of faults) Object.assign(byId(`fault-${id}`), { checked: on, disabled: !scripted })
  for (const { id, role, started } of parts) {
    byId(`${id}-${role}`).checked = true
    Object.assign(byId(`${id}-mine`), { disabled: !started, title: started ? '' : `Begin with ./lab start ${id}` })
  }
  const effects = faults.filter((fault) => fault.on).map((fault) => fault.effect)
  byId('faults-note').textContent = scripted ? effects.join('\n') || 'None is on.' : NOT_SCRIPTED
  byId('recompile').hidden = !parts.some((part) => part.role === 'mine')
}

const choice = (label, input) => make('label.choice', make('input', input), label)

const faultSwitch = ({ id, label, effect }) =>
  choice(label, { type: 'checkbox', id: `fault-${id}`, value: id, title: effect })

function partSwitch({ id, title }) {
  const options = ROLES.map((value) => choice(value, { type: 'radio', id: `${id}-${value}`, name: id, value }))
  return make(
    'div.part',
    { role: 'radiogroup', ariaLabel: id },
    make('span', { title }, id),
    make('div.roles', ...options),
  )
}
