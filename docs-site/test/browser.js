// The last build, behind nginx, in Chromium. A route such as /zh/index.html is an address without the site's base.
import fs from 'node:fs'
import { test } from 'node:test'
import { chromium } from 'playwright-core'
import { builtBase } from '../scripts/base.js'
import { DIST } from '../scripts/serve.js'
import { publish } from './nginx.js'
import { program } from './programs.js'

export const WIDE = { width: 1280, height: 900 }
export const PHONE = { width: 360, height: 740 }
export const BASE = builtBase(DIST)

export async function launch() {
  const nginx = await publish(DIST, BASE)
  const url = nginx.origin + BASE
  const browser = await chromium.launch({ executablePath: program('chromium'), timeout: 180_000 })

  /** A tab, whose `faults` gathers errors, failed requests and requests that would leave the site. */
  async function tab(options) {
    const page = await browser.newPage({ viewport: WIDE, ...options })
    const faults = []
    page.setDefaultTimeout(120_000)
    page.on('pageerror', (error) => faults.push(error.message))
    page.on('console', (message) => message.type() === 'error' && faults.push(`${page.url()}: ${message.text()}`))
    await page.route(
      (address) => !address.href.startsWith(url),
      (route) => {
        faults.push(`left the site: ${route.request().url()}`)
        return route.abort()
      },
    )
    async function visit(route) {
      const response = await page.goto(url + route.slice(1))
      await page.waitForFunction(() => document.querySelector('#app').__vue_app__)
      return response
    }
    return { page, faults, visit }
  }

  /** A tab that shows the route, and is closed when the test ends. */
  async function open(t, route, options) {
    const opened = await tab(options)
    t.after(() => opened.page.close())
    await opened.visit(route)
    return opened
  }

  return { url, tab, open, close: () => browser.close().finally(nginx.stop) }
}

/** Declares a test twice. Its body gets the test's context and a viewport. */
export function testAtBothWidths(name, body) {
  test(`${name}, on a desktop`, (t) => body(t, WIDE))
  test(`${name}, on a phone`, (t) => body(t, PHONE))
}

/** Presses Tab until the element has the focus. Unlike `focus()`, it fails if the keyboard cannot get there. */
export async function tabTo(page, element) {
  for (let presses = 0; presses < 100; presses++) {
    if (await element.evaluate((each) => each === document.activeElement)) return
    await page.keyboard.press('Tab')
  }
  throw new Error(`Tab does not reach ${element}`)
}

/** The route of an address of the site, with its anchor, decoded. */
export function routeOf(address) {
  const { pathname, hash } = new URL(address)
  if (!pathname.startsWith(BASE)) throw new Error(`${address} is outside the base ${BASE}`)
  return decodeURIComponent(pathname.slice(BASE.length - 1) + hash)
}

/** The routes to which a locator's links lead. */
export async function linkedRoutes(links) {
  return (await links.evaluateAll((all) => all.map((link) => link.href))).map(routeOf)
}

/** The pages of the last build, as in site.json. */
export function builtPages() {
  return JSON.parse(fs.readFileSync(new URL('../generated/site.json', import.meta.url), 'utf8')).pages
}
