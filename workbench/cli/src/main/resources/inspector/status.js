// The context gauge and the models' health.
import { showAlert } from './alert.js'
import { call } from './api.js'
import { byId, count, make } from './dom.js'

const DEBOUNCE_MS = 150
const COOLING_MS = 5000
const STYLES = { HEALTHY: 'good', COOLING: 'warn', OUT: 'bad' }

const bar = byId('gauge-bar')
let lastCompaction
let timer
let newest = 0

/** Debounced: a burst of calls makes one request. */
export function refreshStatus(target, delay = DEBOUNCE_MS) {
  clearTimeout(timer)
  const request = ++newest
  timer = setTimeout(async () => {
    // A broken connection has its own indicator. Status 400 is a session that cannot be read.
    const status = await call('GET', 'vitals', target).catch((error) => void (error.status === 400 && showAlert(error)))
    if (!status || request !== newest) return
    drawGauge(status.gauge)
    byId('health').replaceChildren(...status.health.map(healthTag))
    // No event says that a model has cooled down.
    if (status.health.some(({ state }) => state === 'COOLING')) refreshStatus(target, COOLING_MS)
  }, delay)
}

export function rememberCompaction(pass) {
  lastCompaction = pass
}

const healthTag = ({ model, state, reason }) =>
  make(`li.tag.${STYLES[state]}`, { title: reason }, `${model} is ${state.toLowerCase()}`)

function drawGauge({ used, reserved, window, backgroundMark, blockingMark }) {
  const share = (tokens) => Math.min(100, (100 * tokens) / window)
  const removed = lastCompaction ? lastCompaction.before - lastCompaction.after : 0
  const forReply = reserved ? `, ${reserved.toLocaleString('en')} of them kept for the reply` : ''
  const text = `${used.toLocaleString('en')} of ${count(window, 'token')}${forReply}`
  byId('gauge-text').textContent = text
  byId('gauge-removed').textContent = lastCompaction ? `last compaction removed ${removed.toLocaleString('en')}` : ''
  Object.assign(bar, { ariaValueMax: window, ariaValueNow: Math.min(used, window), ariaValueText: text })
  bar.querySelector('.used').style.width = `${share(used - reserved)}%`
  bar.querySelector('.reserved').style.width = `${share(used)}%`
  bar.querySelector('.removed').style.width = `${share(used + removed)}%`
  bar.querySelectorAll('.mark').forEach((mark, index) => {
    const at = share([backgroundMark, blockingMark][index])
    mark.style.left = `${at}%`
    mark.textContent = `${Math.round(at)} %`
  })
}
