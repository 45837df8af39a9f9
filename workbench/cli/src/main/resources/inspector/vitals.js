// The context gauge and the models' health.
import { showAlert } from './alert.js'
import { call } from './api.js'
import { byId, count, make } from './dom.js'

const SETTLE_MS = 150
const COOLING_MS = 5000
const TONES = { HEALTHY: 'good', COOLING: 'warn', OUT: 'bad' }

const bar = byId('gauge-bar')
let lastPass
let timer
let newest = 0

/** Call it as often as you like: a burst of calls makes one request. */
export function refreshVitals(where, delay = SETTLE_MS) {
  clearTimeout(timer)
  const mine = ++newest
  timer = setTimeout(async () => {
    // A broken connection has its own indicator. Status 400 is a session that cannot be read.
    const vitals = await call('GET', 'vitals', where).catch((error) => void (error.status === 400 && showAlert(error)))
    if (!vitals || mine !== newest) return
    drawGauge(vitals.gauge)
    byId('health').replaceChildren(...vitals.health.map(healthTag))
    // No event says that a model has cooled down.
    if (vitals.health.some(({ state }) => state === 'COOLING')) refreshVitals(where, COOLING_MS)
  }, delay)
}

export function rememberCompaction(pass) {
  lastPass = pass
}

const healthTag = ({ model, state, reason }) =>
  make(`li.tag.${TONES[state]}`, { title: reason }, `${model} is ${state.toLowerCase()}`)

function drawGauge({ used, reserved, window, backgroundMark, blockingMark }) {
  const share = (tokens) => Math.min(100, (100 * tokens) / window)
  const removed = lastPass ? lastPass.before - lastPass.after : 0
  const forReply = reserved ? `, ${reserved.toLocaleString('en')} of them kept for the reply` : ''
  const text = `${used.toLocaleString('en')} of ${count(window, 'token')}${forReply}`
  byId('gauge-text').textContent = text
  byId('gauge-removed').textContent = lastPass ? `last compaction removed ${removed.toLocaleString('en')}` : ''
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
