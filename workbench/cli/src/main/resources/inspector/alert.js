// The banner for a request that failed.
import { byId } from './dom.js'

const banner = byId('alert')
banner.querySelector('button').onclick = clearAlert

export function showAlert(error) {
  banner.hidden = false
  banner.querySelector('p').textContent = error.message
}

export function clearAlert() {
  banner.hidden = true
}
