import fs from 'node:fs'
import path from 'node:path'
import { mentions } from './lab.js'
import { Problems } from './problems.js'

const ORIGIN = 'http://site.invalid'

/** Checks the finished HTML, as only that holds the real anchors and the theme's own links. */
export function checkBuiltSite(dist, root, base = '/') {
  const problems = new Problems()
  const files = new Map(
    fs
      .readdirSync(dist, { recursive: true })
      .filter((file) => fs.statSync(path.join(dist, file)).isFile())
      .map((file) => [
        base + file.replaceAll(path.sep, '/'),
        /\.(html|js|css|json|svg)$/.test(file) ? fs.readFileSync(path.join(dist, file), 'utf8') : '',
      ]),
  )
  for (const [file, text] of files) {
    if (mentions(text, `${root}/docs-site`)) problems.add(file, `holds a path of this machine, under ${root}`)
    if (!file.endsWith('.html')) continue
    for (const [, tag, address] of text.matchAll(/<(\w+)\s(?:[^<>]*?\s)?(?:href|src)="([^"]*)"/g)) {
      const fault = faultOf(files, base, tag, new URL(address, ORIGIN + file))
      if (fault) problems.add(file, `${fault} ${address}`)
    }
  }
  problems.throwIfAny()
}

function faultOf(files, base, tag, url) {
  if (url.protocol === 'data:') return undefined
  if (url.origin !== ORIGIN) return tag === 'a' ? undefined : 'loads from outside:'
  if (!url.pathname.startsWith(base)) return `link outside the base ${base}:`
  const target = files.get(decodeURIComponent(url.pathname).replace(/\/$/, '/index.html'))
  if (target === undefined) return 'dead link'
  if (url.hash && !target.includes(` id="${decodeURIComponent(url.hash.slice(1))}"`)) return 'dead anchor'
}
