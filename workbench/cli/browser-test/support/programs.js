// Starts the real programs under test, each with a temporary folder and a port of its own.
import { execFileSync, spawn } from 'node:child_process'
import { once } from 'node:events'
import { existsSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs'
import { createServer } from 'node:net'
import { tmpdir } from 'node:os'
import { delimiter, join } from 'node:path'
import { createInterface } from 'node:readline'
import { setTimeout as pause } from 'node:timers/promises'
import { fileURLToPath } from 'node:url'
import { chromium } from 'playwright-core'

const JAR = fileURLToPath(new URL('../../target/lab.jar', import.meta.url))

function onPath(program) {
  const found = process.env.PATH.split(delimiter)
    .map((folder) => join(folder, program))
    .find(existsSync)
  if (!found) throw new Error(`${program} is not on PATH`)
  return found
}

async function end(child) {
  if (child.exitCode !== null || child.signalCode !== null) return
  child.kill()
  await once(child, 'exit')
}

export const launchBrowser = () =>
  chromium.launch({
    executablePath: onPath('chromium'),
    args: ['--disable-gpu', '--disable-lcd-text', '--disable-quic'],
  })

/** `./lab serve`, with its own home and its own work folder. */
export class Lab {
  folder = mkdtempSync(join(tmpdir(), 'freya-browser-'))
  home = join(this.folder, 'home')
  #java = ['-XX:TieredStopAtLevel=1', `-Dfreya.root=${this.folder}`, '-jar', JAR]
  #env = { ...process.env, FREYA_LAB_HOME: this.home, FREYA_API_KEY: '', FREYA_LANG: 'en' }
  #child

  /** A second start takes the port of the first. */
  async start(flags = [], env = {}) {
    const args = [...this.#java, 'serve', '--port', this.url ? new URL(this.url).port : '0', ...flags]
    this.#child = spawn('java', args, { env: { ...this.#env, ...env }, stdio: ['ignore', 'pipe', 'inherit'] })
    for await (const line of createInterface(this.#child.stdout)) {
      this.url = line
      return this
    }
    throw new Error('./lab serve printed no URL; build the jar with: mvn package -pl workbench/cli')
  }

  run(...args) {
    return this.runWith({}, ...args)
  }

  runWith(env, ...args) {
    return execFileSync('java', [...this.#java, ...args], {
      env: { ...this.#env, ...env },
      cwd: this.folder,
      encoding: 'utf8',
      stdio: 'pipe',
    })
  }

  stop() {
    return end(this.#child)
  }

  async close() {
    await this.stop()
    rmSync(this.folder, { recursive: true })
  }
}

async function freePort() {
  const probe = createServer().listen(0, '127.0.0.1')
  await once(probe, 'listening')
  const { port } = probe.address()
  await new Promise((closed) => probe.close(closed))
  return port
}

/** nginx in front of the lab, set up in the way that holds a stream back: HTTP/1.0 upstream, buffering and gzip. */
export async function startNginx(lab) {
  const port = await freePort()
  const temporary = ['client_body', 'proxy', 'fastcgi', 'uwsgi', 'scgi'].map((kind) => `${kind}_temp_path ${kind};`)
  writeFileSync(
    join(lab.folder, 'nginx.conf'),
    `daemon off; master_process off; pid nginx.pid; events {}
     http {
       access_log off; ${temporary.join(' ')}
       gzip on; gzip_types text/event-stream;
       server { listen 127.0.0.1:${port}; location /lab/ { proxy_pass ${lab.url}; proxy_http_version 1.0; } }
     }`,
  )
  const child = spawn(onPath('nginx'), ['-p', lab.folder, '-c', 'nginx.conf', '-e', 'nginx.log'], { stdio: 'inherit' })
  // nginx writes its pid once it listens.
  while (!existsSync(join(lab.folder, 'nginx.pid'))) {
    if (child.exitCode !== null) throw new Error('nginx did not start')
    await pause(20)
  }
  return { url: `http://127.0.0.1:${port}/lab/`, close: () => end(child) }
}
