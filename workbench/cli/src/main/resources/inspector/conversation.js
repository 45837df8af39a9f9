// The session that is on show: its two pipes, and the messages that go to it.
import { call } from './api.js'
import { isAnswering, showChatEvent } from './chat.js'
import { showAnswering } from './composer.js'
import { hideLesson } from './demos.js'
import { byId } from './dom.js'
import { Pipe } from './pipe.js'
import { showInspectorEvent } from './timeline.js'
import { refreshVitals, rememberCompaction } from './vitals.js'

const chat = new Pipe('chat', { event: onChatEvent, connected })
const inspector = new Pipe('inspector', { event: onInspectorEvent })
const nobody = () => {}
const waiting = { forReset: nobody, forEnding: nobody, forConnection: nobody }
let where

export const current = () => where

/** The server may have restarted since, with other switches. */
export const onConnection = (listener) => (waiting.forConnection = listener)

/** Shows `{session, home}`. Resolves when its messages are on the page. */
export function open(next) {
  waiting.forEnding(false)
  where = next
  hideLesson()
  showChatEvent({ type: 'reset', events: [] }, where)
  showAnswering(false)
  chat.follow(where)
  inspector.follow(where)
  return new Promise((resolve) => (waiting.forReset = resolve))
}

export const send = (text) => call('POST', 'message', where, { text })

export const stop = () => call('POST', 'stop', where, {})

/** Sends each prompt when the turn before has ended. False if the person stopped one, or went elsewhere. */
export async function converse(prompts) {
  for (const text of prompts) {
    const ending = new Promise((resolve) => (waiting.forEnding = resolve))
    await send(text)
    if (!(await ending)) return false
  }
  return true
}

function onChatEvent(event) {
  showChatEvent(event, where)
  showAnswering(isAnswering())
  if (event.type === 'reset') waiting.forReset()
  if (event.type === 'reset' && !event.busy) waiting.forEnding(false)
  if (event.type === 'turn' || event.type === 'reset') hideLesson()
  if (event.type === 'done' || event.type === 'error') waiting.forEnding(event.finish !== 'aborted')
  restWhileHidden()
}

function onInspectorEvent(event) {
  showInspectorEvent(event)
  if (event.type === 'reset') rememberCompaction(undefined)
  if (event.type === 'compacted') rememberCompaction(event)
  if (['reset', 'request', 'compacted', 'end'].includes(event.type)) refreshVitals(where)
}

function connected(live) {
  Object.assign(byId('connection'), { className: live ? 'live' : '', textContent: live ? 'live' : 'reconnecting' })
  if (live) waiting.forConnection()
  else refreshVitals(where) // An EventSource never says why it was refused. This request does.
}

// A browser allows six connections to one server, so a few tabs in the background would starve the one in front.
function restWhileHidden() {
  if (!document.hidden) return
  inspector.pause()
  if (!isAnswering()) chat.pause()
}

document.addEventListener('visibilitychange', () => {
  inspector.resume()
  chat.resume()
  restWhileHidden()
})
