import { once } from 'node:events'
import fs from 'node:fs'
import http from 'node:http'
import path from 'node:path'
import sirv from 'sirv'
import { builtBase } from './base.js'

export const DIST = path.resolve(import.meta.dirname, '../dist')

/** Serves the built site under its base, on loopback. VitePress's own preview would listen on every interface. */
export async function serve(port) {
  const base = builtBase(DIST)
  const page = fs.readFileSync(path.join(DIST, '404.html'))
  const notFound = (_, response) => response.writeHead(404, { 'Content-Type': 'text/html' }).end(page)
  const files = sirv(DIST, { dev: true, onNoMatch: notFound })

  function answer(request, response) {
    if (request.url.startsWith(base)) {
      request.url = request.url.slice(base.length - 1)
      files(request, response)
    } else if (['/', base.slice(0, -1)].includes(request.url)) {
      response.writeHead(302, { Location: base }).end()
    } else {
      notFound(request, response)
    }
  }

  const server = http.createServer(answer).listen(port, '127.0.0.1')
  await once(server, 'listening')
  return { server, url: `http://127.0.0.1:${server.address().port}${base}` }
}
