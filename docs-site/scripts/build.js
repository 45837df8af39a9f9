// Builds the site into dist/. Nothing is left there unless every check passes.
import fs from 'node:fs'
import path from 'node:path'
import { parseArgs } from 'node:util'
import { build } from 'vitepress'
import { checkBuiltSite } from './built-site.js'
import { generate } from './generate.js'
import { labAt, remembering } from './lab.js'
import { SiteError } from './problems.js'

const site = path.resolve(import.meta.dirname, '..')
const root = path.dirname(site)
const dist = path.join(site, 'dist')
const { values } = parseArgs({ options: { 'reuse-runs': { type: 'boolean', default: false } } })

try {
  fs.rmSync(dist, { recursive: true, force: true })
  const lab = remembering(labAt(root, console.error), path.join(site, '.vitepress/cache/runs'), values['reuse-runs'])
  generate(root, path.join(site, 'generated'), lab)
  await build(site)
  checkBuiltSite(dist, root)
  if (values['reuse-runs']) console.error('This build reused earlier runs, so do not publish it.')
  console.error('The site is in dist/. `npm run preview` shows it.')
} catch (error) {
  fs.rmSync(dist, { recursive: true, force: true })
  if (!(error instanceof SiteError)) throw error
  console.error(`The site was not built:\n${error.message}`)
  process.exitCode = 1
}
