// The search of the last build, without a browser, and what it must find.
import fs from 'node:fs'
import path from 'node:path'
import { pathToFileURL } from 'node:url'
import { searcher } from '../.vitepress/search/ranking.js'
import { builtBase } from '../scripts/base.js'
import { labAt, labJson } from '../scripts/lab.js'
import { DIST } from '../scripts/serve.js'

const ROOT = path.resolve(import.meta.dirname, '../..')

/** A function from a query to its results, each with its `route`. `home` is / or /zh/. */
export async function builtSearch(home) {
  const chunks = path.join(DIST, 'assets/chunks')
  const name = `@localSearchIndex${home === '/' ? 'root' : 'zh'}.`
  const file = fs.readdirSync(chunks).find((each) => each.startsWith(name))
  const search = searcher((await import(pathToFileURL(path.join(chunks, file)))).default)
  const base = builtBase(DIST)
  return (query) => search(query).map((result) => ({ ...result, route: result.id.slice(base.length - 1) }))
}

/** From the labs themselves, so that a test sees what the build left out. */
export function listedLabs() {
  return labJson(labAt(ROOT), ['list'])
}

/** The route of a lab's section in its lesson. */
export function sectionOf({ id }, home) {
  const [chapter, name] = id.split('/')
  const lesson = fs.readdirSync(path.join(ROOT, 'chapters')).find((folder) => folder.startsWith(`${chapter}-`))
  return `${home}lessons/${lesson}.html#${name}`
}

export function referenceClasses() {
  const folder = path.join(ROOT, 'freya-reference/src/main/java')
  return fs
    .readdirSync(folder, { recursive: true })
    .filter((file) => file.endsWith('.java') && /^public /m.test(fs.readFileSync(path.join(folder, file), 'utf8')))
    .map((file) => path.basename(file, '.java'))
}
