// Draws the inspector pipe's events.
import { byId, count, followEnd, make, tags } from './dom.js'
import { fold, row } from './folds.js'
import { RequestCard } from './request.js'

const KEPT_ROWS = 400
const CAUSES = {
  BLOCKING: 'before the call',
  BACKGROUND: 'after the turn',
  OVERFLOW: 'after an overflow',
  REQUESTED: 'on request',
}

const timeline = byId('timeline')
const scrollToEnd = followEnd(byId('timeline-scroll'))
const openCards = new Map()

function append(element) {
  timeline.append(element)
  if (timeline.childElementCount > KEPT_ROWS) timeline.firstElementChild.remove()
}

/** The card is made here too if its request has already left the server's buffer. */
function card(number) {
  if (!openCards.has(number)) {
    openCards.set(number, new RequestCard(number))
    append(openCards.get(number).element)
  }
  return openCards.get(number)
}

const draw = {
  reset({ omitted }) {
    timeline.replaceChildren()
    openCards.clear()
    scrollToEnd()
    if (omitted) append(make('p.note', `${count(omitted, 'earlier event')} no longer kept.`))
  },
  turn({ prompt, switches }) {
    scrollToEnd()
    append(make('header.turn', make('h3', prompt.slice(0, 200)), tags(switches)))
  },
  request: (event) => card(event.request).sent(event),
  response: (event) => card(event.request).answered(event),
  chunk: (event) => card(event.request).chunk(event),
  thought: ({ text }) => [...openCards.values()].findLast((open) => !open.background)?.thought(text),
  closed(event) {
    card(event.request).closed(event)
    openCards.delete(event.request)
  },
  bus: ({ topic, text }) => append(row(topic, text)),
  failure: ({ kind, message }) => append(row(`error: ${kind}`, message, 'bad')),
  compacted(pass) {
    const removed = `${count(pass.count, 'message')} ${pass.summarised ? 'summarised' : 'dropped'}`
    const shortened = pass.shortened ? `, ${pass.shortened} shortened` : ''
    append(
      make(
        'article.card.compacted',
        make(
          'header',
          make('b', `Compacted ${CAUSES[pass.cause]}`),
          make('span.note', `${pass.before} → ${count(pass.after, 'token')}, ${removed}${shortened}`),
        ),
        make(
          'div.folds',
          fold('What was removed', () => pass.removed.map(({ role, text }) => row(role, text))),
          fold('The summary', () => [make('pre', pass.summary || '(none)')]),
        ),
      ),
    )
  },
}

export function showInspectorEvent(event) {
  draw[event.type]?.(event)
}
