import { createHash } from 'node:crypto'
import fs from 'node:fs'
import path from 'node:path'
import { labAt } from './lab.js'

/** This checkout's lab.jar. No stored run is used, because only a real run of ./lab rebuilds a stale jar. */
export function currentJar(root, announce) {
  const version = labAt(root, announce)(['--version']).trim()
  const content = fs.readFileSync(path.join(root, 'workbench/cli/target/run/lab.jar'))
  const sha256 = createHash('sha256').update(content).digest('hex')
  return { content, facts: { version, bytes: content.length, sha256 } }
}

/** Writes the jar, and its checksum as `sha256sum -c` reads it. */
export function writeJar(dist, { content, facts }) {
  fs.writeFileSync(path.join(dist, 'lab.jar'), content)
  fs.writeFileSync(path.join(dist, 'lab.jar.sha256'), `${facts.sha256}  lab.jar\n`)
}
