import { once } from 'node:events'
import fs from 'node:fs'
import http from 'node:http'
import path from 'node:path'
import sirv from 'sirv'

export const DIST = path.resolve(import.meta.dirname, '../dist')

/** Serves the built site on loopback. VitePress's own preview would listen on every interface. */
export async function serve(port) {
  const missing = path.join(DIST, '404.html')
  if (!fs.existsSync(missing)) throw new Error('there is no site yet; run `npm run build` first')
  const notFound = fs.readFileSync(missing)
  const onNoMatch = (_, response) => response.writeHead(404, { 'Content-Type': 'text/html' }).end(notFound)
  const server = http.createServer(sirv(DIST, { dev: true, onNoMatch })).listen(port, '127.0.0.1')
  await once(server, 'listening')
  return { server, url: `http://127.0.0.1:${server.address().port}` }
}
