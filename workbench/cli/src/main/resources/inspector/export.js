// Saves the session that is shown as one page.
import { clearAlert, showAlert } from './alert.js'
import { send } from './api.js'
import { byId, make } from './dom.js'

/** `current()` returns the session that is shown. */
export function setUpExport(current) {
  byId('export').onclick = () => save(current()).then(clearAlert, showAlert)
}

// A plain link would save an error's JSON under the page's name.
async function save({ session, home }) {
  const response = await send('GET', 'export', { session, home })
  const href = URL.createObjectURL(await response.blob())
  make('a', { href, download: `${session}.html` }).click()
  URL.revokeObjectURL(href)
}
