// The only way in which this page makes elements. A string child is always text, never markup.

export const byId = (id) => document.getElementById(id)

/** `make("p.note", {title: "…"}, "text", child)`. The properties may be left out. */
export function make(selector, ...rest) {
  const [tag, ...classes] = selector.split('.')
  const properties = rest[0]?.constructor === Object ? rest.shift() : {}
  const element = Object.assign(document.createElement(tag), properties)
  element.classList.add(...classes)
  element.append(...rest)
  return element
}

export const tags = (labels) => make('div.tags', ...labels.map((label) => make('span.tag.warn', label)))

export const count = (number, noun) => `${number.toLocaleString('en')} ${noun}${number === 1 ? '' : 's'}`

/** Keeps a box scrolled to its end as it grows, except while the reader has scrolled up. */
export function followEnd(box) {
  let following = true
  let top = 0
  box.addEventListener('scroll', () => {
    const atEnd = box.scrollHeight - box.scrollTop - box.clientHeight < 40
    following = atEnd || (following && box.scrollTop >= top)
    top = box.scrollTop
  })
  // A fold that the reader opens should stay where it is.
  box.addEventListener('click', (event) => (following &&= !event.target.closest('summary')))
  const observer = new ResizeObserver(() => {
    if (following) box.scrollTop = box.firstElementChild.hasChildNodes() ? box.scrollHeight : 0
  })
  ;[box, ...box.children].forEach((element) => observer.observe(element))
  return () => (following = true)
}
