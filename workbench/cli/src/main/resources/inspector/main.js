// Connects the page's modules. The session id is kept in the address bar, so that a reload returns to it.
import { clearAlert, showAlert } from './alert.js'
import { call } from './api.js'
import { setUpComposer } from './composer.js'
import { sendAll, current, onConnection, open, send, stop } from './conversation.js'
import { showDemos } from './demos.js'
import { byId } from './dom.js'
import { setUpExport } from './export.js'
import { newSessionId, setUpSessions } from './sessions.js'
import { setUpSwitches, showSwitches } from './switches.js'
import { refreshStatus } from './status.js'

const query = new URLSearchParams(location.search)
let inDemo = query.has('demo')
let session = query.get('session')
let options
let requests = Promise.resolve()

/** Opens the session. It is in the throw-away home during a demonstration, or if a part is not the reference. */
function openSession(id = session) {
  session = id
  const throwAway = inDemo || options.parts.some((part) => part.role !== 'reference')
  const home = throwAway ? 'throw-away' : 'real'
  byId('throw-away').hidden = !throwAway
  history.replaceState(null, '', `?${new URLSearchParams({ session })}${inDemo ? '&demo' : ''}`)
  if (current()?.session === session && current().home === home) return refreshStatus(current())
  return open({ session, home })
}

/** Reads or sets the switches. One request at a time, so that an old answer never undoes a newer one. */
function sync(wanted) {
  const answer = requests.then(() => call(wanted ? 'PUT' : 'GET', 'switches', {}, wanted))
  const latest = (requests = answer.then((next) => (options = next)).catch(() => {}))
  return latest.then(() => {
    if (options && latest === requests) show()
    return answer
  })
}

function show() {
  showSwitches(options)
  byId('model').textContent = options.scripted ? 'Scripted replies' : options.model
  openSession(session || options.session || newSessionId())
}

function change(wanted) {
  clearAlert()
  return sync(wanted)
}

function startDemoSession() {
  inDemo = true
  return openSession(newSessionId())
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
setUpSessions(current, openSession)
setUpExport(current)
onConnection(refresh)
addEventListener('focus', refresh) // A lab may have been started meanwhile, in the terminal.
sync().then(() => showDemos(options, { startDemoSession, change, sendAll }), showAlert)
