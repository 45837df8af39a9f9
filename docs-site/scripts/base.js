import fs from 'node:fs'
import path from 'node:path'
import { SiteError } from './problems.js'

// These characters need no escape in a URL, in HTML or in a server's configuration.
const FOLDER = /^(?!\.)[\w.~-]+$/

/** The path under which the site is published, with a slash at each end, from what a person typed. */
export function parseBase(typed) {
  if (typed === '/') return typed
  const folders = typed.replace(/^\/|\/$/g, '').split('/')
  if (!folders.every((folder) => FOLDER.test(folder))) {
    const rule = 'a name has only A-Z a-z 0-9 _ - ~ and dots, and does not start with a dot'
    throw new SiteError(`--base takes a path such as /course/, not ${JSON.stringify(typed)} (${rule})`)
  }
  return `/${folders.join('/')}/`
}

/** The base for which this folder was built. Every page names it in the address of its icon. */
export function builtBase(dist) {
  const page = path.join(dist, '404.html')
  if (!fs.existsSync(page)) throw new SiteError('there is no site yet; run `npm run build` first')
  return fs.readFileSync(page, 'utf8').match(/<link rel="icon" href="([^"]*)logo\.svg"/)[1]
}
