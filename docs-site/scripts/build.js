// Builds the site into dist/. Nothing is left there unless every check passes.
import fs from 'node:fs'
import path from 'node:path'
import { parseArgs } from 'node:util'
import { build } from 'vitepress'
import { sharedAnchors } from './anchors.js'
import { parseBase } from './base.js'
import { checkBuiltSite } from './built-site.js'
import { currentJar, writeJar } from './download.js'
import { generate } from './generate.js'
import { labAt, remembering } from './lab.js'
import { SiteError } from './problems.js'

const USAGE = 'npm run build -- [--base /course/] [--reuse-runs]'
const site = path.resolve(import.meta.dirname, '..')
const root = path.dirname(site)
const generated = path.join(site, 'generated')
const dist = path.join(site, 'dist')
const { base, reuseRuns } = readArguments()

try {
  fs.rmSync(dist, { recursive: true, force: true })
  const lab = remembering(labAt(root, console.error), path.join(site, '.vitepress/cache/runs'), reuseRuns)
  generate(root, generated, lab)
  const anchors = sharedAnchors(generated)
  const jar = currentJar(root, console.error)
  fs.writeFileSync(path.join(generated, 'build.json'), JSON.stringify({ anchors, jar: jar.facts }))
  await build(site, { base })
  writeJar(dist, jar)
  checkBuiltSite(dist, root, base)
  if (reuseRuns) console.error('This build reused earlier runs, so do not publish it.')
  console.error(`The site is in dist/, to be served at ${base}. \`npm run preview\` shows it.`)
} catch (error) {
  fs.rmSync(dist, { recursive: true, force: true })
  if (!(error instanceof SiteError)) throw error
  console.error(`The site was not built:\n${error.message}`)
  process.exitCode = 1
}

/** Ends the process on a wrong argument, while the last build is still there. */
function readArguments() {
  try {
    // Without the "--", npm takes the option for its own, and the site would be built for the wrong path.
    const kept = ['base', 'reuse_runs'].find((name) => `npm_config_${name}` in process.env)
    if (kept) throw new SiteError(`npm did not pass on --${kept.replace('_', '-')}; put "--" before it`)
    const options = { base: { type: 'string', default: '/' }, 'reuse-runs': { type: 'boolean', default: false } }
    const { values } = parseArgs({ options })
    return { base: parseBase(values.base), reuseRuns: values['reuse-runs'] }
  } catch (error) {
    console.error(`build: ${error.message.split('\n')[0].replace(/\.$/, '')}. Usage: ${USAGE}`)
    process.exit(2)
  }
}
