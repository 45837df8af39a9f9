import { spawn, spawnSync } from 'node:child_process'
import { once } from 'node:events'
import fs from 'node:fs'
import net from 'node:net'
import os from 'node:os'
import path from 'node:path'
import { setTimeout as sleep } from 'node:timers/promises'
import { program } from './programs.js'

/** Publishes a folder as a teacher would: at `base` under the root of a plain nginx. This one is on loopback. */
export async function publish(folder, base) {
  const prefix = fs.mkdtempSync(path.join(os.tmpdir(), 'freya-nginx-'))
  const place = path.resolve(prefix, `html${base}`)
  fs.mkdirSync(path.dirname(place), { recursive: true })
  fs.symlinkSync(folder, place)
  const port = await freePort()
  fs.writeFileSync(path.join(prefix, 'nginx.conf'), configuration(port, base))

  const log = path.join(prefix, 'error.log')
  const nginx = spawn(program('nginx'), ['-p', prefix, '-c', 'nginx.conf', '-e', log], { stdio: 'ignore' })
  function stop() {
    nginx.kill()
    fs.rmSync(prefix, { recursive: true, force: true })
  }
  nginx.unref()
  process.once('exit', stop)

  // nginx writes this file once it listens.
  while (!fs.existsSync(path.join(prefix, 'nginx.pid'))) {
    if (nginx.exitCode !== null) throw new Error(`nginx did not start:\n${fs.readFileSync(log, 'utf8')}`)
    await sleep(20)
  }
  return { origin: `http://127.0.0.1:${port}`, stop }
}

/** One process that writes only under its prefix, so that any user can run it. */
function configuration(port, base) {
  const temporary = ['client_body', 'proxy', 'fastcgi', 'uwsgi', 'scgi'].map((use) => `${use}_temp_path ${use};`)
  return `
    daemon off;
    master_process off;
    pid nginx.pid;
    events {}
    http {
      include "${stockMimeTypes()}";
      default_type application/octet-stream;
      access_log off;
      ${temporary.join(' ')}
      server {
        listen 127.0.0.1:${port};
        root html;
        location ${base} { error_page 404 ${base}404.html; }
      }
    }`
}

function stockMimeTypes() {
  const built = spawnSync(program('nginx'), ['-V'], { encoding: 'utf8' }).stderr
  const main = built.match(/--conf-path=(\S+)/)?.[1] ?? '/usr/local/nginx/conf/nginx.conf'
  return path.join(path.dirname(main), 'mime.types')
}

async function freePort() {
  const probe = net.createServer().listen(0, '127.0.0.1')
  await once(probe, 'listening')
  const { port } = probe.address()
  await once(probe.close(), 'close')
  return port
}
