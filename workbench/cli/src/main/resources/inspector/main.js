// Joins the page's parts, and keeps its place in the address bar so that a reload comes back to it.
import { clearAlert, showAlert } from './alert.js'
import { call } from './api.js'
import { setUpComposer } from './composer.js'
import { converse, current, onConnection, open, send, stop } from './conversation.js'
import { showDemos } from './demos.js'
import { byId } from './dom.js'
import { newSessionId, setUpSessions } from './sessions.js'
import { setUpSwitches, showSwitches } from './switches.js'
import { refreshVitals } from './vitals.js'

const query = new URLSearchParams(location.search)
let inDemo = query.has('demo')
let session = query.get('session')
let catalogue
let requests = Promise.resolve()

/** Goes to the session, in the home that the switches call for. */
function go(id = session) {
  session = id
  const throwAway = inDemo || catalogue.parts.some((part) => part.role !== 'reference')
  const home = throwAway ? 'throw-away' : 'real'
  byId('throw-away').hidden = !throwAway
  history.replaceState(null, '', `?${new URLSearchParams({ session })}${inDemo ? '&demo' : ''}`)
  if (current()?.session === session && current().home === home) return refreshVitals(current())
  return open({ session, home })
}

/** Reads or sets the switches. One request at a time, so that an old answer never undoes a newer one. */
function sync(wanted) {
  const answer = requests.then(() => call(wanted ? 'PUT' : 'GET', 'switches', {}, wanted))
  const latest = (requests = answer.then((next) => (catalogue = next)).catch(() => {}))
  return latest.then(() => {
    if (catalogue && latest === requests) show()
    return answer
  })
}

function show() {
  showSwitches(catalogue)
  byId('model').textContent = catalogue.scripted ? 'Scripted replies' : catalogue.model
  go(session || catalogue.session || newSessionId())
}

function change(wanted) {
  clearAlert()
  return sync(wanted)
}

function begin() {
  inDemo = true
  return go(newSessionId())
}

function showPane(button) {
  document.body.dataset.pane = button.dataset.pane
  for (const other of byId('panes').children) other.ariaPressed = other === button
}

const refresh = () => sync().catch(() => {}) // A broken connection has its own indicator.

for (const button of byId('panes').children) button.onclick = () => showPane(button)
byId('leave').onclick = () => {
  inDemo = false
  change({}).catch(showAlert)
}
setUpComposer({ send: (text) => requests.then(() => send(text)), stop })
setUpSwitches((wanted) => change(wanted).catch(showAlert))
setUpSessions(current, go)
onConnection(refresh)
addEventListener('focus', refresh) // A lab may have been started meanwhile, in the terminal.
sync().then(() => showDemos(catalogue, { begin, change, converse }), showAlert)
