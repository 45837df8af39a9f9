import fs from 'node:fs'
import path from 'node:path'
import { readText } from './document.js'

// What Maven compiles: a module's source folders, and the experiments at a chapter's root.
const COMPILED = /^(?!\.|work\/)(.+\/src\/(main|test|contract)\/java\/.+|chapters\/[^/]+\/[^/]+)\.java$/

/** Each Java fence must follow a source marker, and each such fence must be an excerpt of the file that it names. */
export function checkSnippets(root, document, problems) {
  const markers = document.comments.filter((comment) => comment.kind === 'source')
  for (const { language, from, where } of document.fences) {
    if (language === 'java' && !markers.some((marker) => marker.to === from)) {
      problems.add(where, 'a Java fence needs <!-- source: path --> on the line before it')
    }
  }
  for (const marker of markers) {
    const quoted = document.fences.find((each) => each.from === marker.to)
    const fault = quoted ? faultOf(root, marker.argument, quoted) : 'no code fence follows this source marker'
    if (fault) problems.add(marker.where, fault)
  }
}

function faultOf(root, source, { language, code }) {
  const file = path.join(root, source)
  if (!fs.statSync(file, { throwIfNoEntry: false })?.isFile()) return `there is no file ${source}`
  if (language === 'java' && !COMPILED.test(path.posix.normalize(source))) return `${source} is not a compiled source`
  if (code.trim() === '') return 'the snippet is empty'
  if (!unindented(readText(file)).includes(unindented(code))) return `the snippet is not an excerpt of ${source}`
}

/** The line ends at both edges make a match one of whole lines. */
function unindented(text) {
  const lines = text.trim().split('\n')
  return `\n${lines.map((line) => line.trim()).join('\n')}\n`
}
