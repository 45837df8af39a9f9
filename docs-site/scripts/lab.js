import { spawnSync } from 'node:child_process'
import { createHash } from 'node:crypto'
import fs from 'node:fs'
import os from 'node:os'
import path from 'node:path'
import { SiteError } from './problems.js'

// The first call may have to build lab.jar, and fetch its libraries.
const TIMEOUT_MINUTES = 15

/** A function from arguments to what the checkout's ./lab prints. Each run gets an empty home of its own. */
export function labAt(root, announce = () => {}) {
  return (args) => {
    const command = `./lab ${args.join(' ')}`
    announce(command)
    const home = fs.mkdtempSync(path.join(os.tmpdir(), 'freya-site-'))
    const run = spawnSync(path.join(root, 'lab'), args, {
      cwd: root,
      env: { ...process.env, FREYA_LAB_HOME: home, FREYA_LANG: 'en', NO_COLOR: '1' },
      encoding: 'utf8',
      timeout: TIMEOUT_MINUTES * 60_000,
      maxBuffer: 64 << 20,
    })
    fs.rmSync(home, { recursive: true, force: true })
    if (run.status !== 0) {
      const why = run.error?.message ?? `exit ${run.status ?? run.signal}`
      throw new SiteError(`${command} failed (${why})\n${run.stderr ?? ''}`.trim())
    }
    const leaked = [root, os.tmpdir(), os.homedir()].find((folder) => mentions(run.stdout, folder))
    if (leaked) throw new SiteError(`${command} printed a path of this machine, under ${leaked}`)
    return run.stdout
  }
}

/** Runs each command once in a build, and stores its output. Only `reuse` reads what an earlier build stored. */
export function remembering(lab, folder, reuse) {
  if (!reuse) fs.rmSync(folder, { recursive: true, force: true })
  fs.mkdirSync(folder, { recursive: true })
  return (args) => {
    const file = path.join(folder, createHash('sha256').update(JSON.stringify(args)).digest('hex'))
    if (!fs.existsSync(file)) fs.writeFileSync(file, lab(args))
    return fs.readFileSync(file, 'utf8')
  }
}

export function labJson(lab, args) {
  const printed = lab([...args, '--json'])
  try {
    return JSON.parse(printed)
  } catch (error) {
    throw new SiteError(`./lab ${args.join(' ')} --json printed no JSON: ${error.message}`)
  }
}

/** Whether the text holds a path that begins with the folder. */
export function mentions(text, folder) {
  const escaped = folder.replace(/[^\w/]/g, '\\$&')
  return new RegExp(`(?<![\\w.~-])${escaped}(?![\\w-])`).test(text) && folder !== '/'
}
