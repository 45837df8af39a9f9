// A part that repeats is in the file once. It is copied into a field when the reader opens that.
function fill(field) {
  for (const link of field.querySelectorAll('a[data-parts]')) {
    const copies = link.dataset.parts.split(' ').map((id) => document.getElementById(id).cloneNode(true))
    copies.forEach((copy) => copy.removeAttribute('id'))
    link.replaceWith(...copies)
  }
}

document.addEventListener('toggle', (event) => fill(event.target), true)
document.querySelectorAll('details[open]').forEach(fill)
