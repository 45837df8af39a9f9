// Small building blocks of the timeline.
import { make } from './dom.js'

export const row = (label, text, tone = 'plain') => make(`div.row.${tone}`, make('code', label), make('pre', text))

/** A closed fold holds no elements: `content` is called each time it opens. */
export function fold(label, content) {
  const body = make('div.fold', { tabIndex: 0 })
  const ontoggle = ({ target }) => body.replaceChildren(...(target.open ? content() : []))
  return make('details', { ontoggle }, make('summary', label), body)
}
