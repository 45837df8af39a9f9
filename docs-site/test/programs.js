import fs from 'node:fs'
import path from 'node:path'

/** Where a program is. Debian keeps nginx in /usr/sbin, which is only on root's PATH. */
export function program(name) {
  const folders = [...process.env.PATH.split(path.delimiter), '/usr/sbin']
  const found = folders.map((folder) => path.join(folder, name)).find((file) => fs.existsSync(file))
  if (!found) throw new Error(`these tests need ${name} on PATH`)
  return found
}
