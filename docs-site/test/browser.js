import fs from 'node:fs'
import path from 'node:path'
import { chromium } from 'playwright-core'
import { serve } from '../scripts/serve.js'

export const WIDE = { width: 1280, height: 900 }
export const PHONE = { width: 360, height: 740 }

/** The built site on a free port, and the chromium on PATH. */
export async function launch() {
  const candidates = process.env.PATH.split(path.delimiter).map((folder) => path.join(folder, 'chromium'))
  const executablePath = candidates.find((file) => fs.existsSync(file))
  if (!executablePath) throw new Error('these tests need chromium on PATH')
  const { server, url } = await serve(0)
  server.unref()
  const browser = await chromium.launch({ executablePath, timeout: 180_000 })

  /** A tab, whose `faults` gathers errors, failed requests and requests that would leave the site. */
  async function tab(options) {
    const page = await browser.newPage({ baseURL: url, viewport: WIDE, ...options })
    const faults = []
    page.setDefaultTimeout(120_000)
    page.on('pageerror', (error) => faults.push(error.message))
    page.on('console', (message) => message.type() === 'error' && faults.push(`${page.url()}: ${message.text()}`))
    await page.route(
      (address) => address.origin !== url,
      (route) => {
        faults.push(`left the site: ${route.request().url()}`)
        return route.abort()
      },
    )
    async function visit(route) {
      await page.goto(route)
      await page.waitForFunction(() => document.querySelector('#app').__vue_app__)
    }
    return { page, faults, visit }
  }

  return { tab, server, close: () => browser.close() }
}

/** The pages of the last build, as in site.json. */
export function builtPages() {
  return JSON.parse(fs.readFileSync(new URL('../generated/site.json', import.meta.url), 'utf8')).pages
}
