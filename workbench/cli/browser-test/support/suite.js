// Gives each test a page of its own on one running lab, and fails it if the page throws or breaks its own policy.
import assert from 'node:assert/strict'
import { after, before, test } from 'node:test'
import { Lab, launchBrowser } from './programs.js'

const TIMEOUT_MS = 90_000

export const lab = new Lab()
let browser

/** Starts the lab, with the arguments for `Lab.start` that `prepare` resolves to. */
export function serve(prepare = () => []) {
  before(async () => {
    await lab.start(...(await prepare()))
    browser = await launchBrowser()
  })
  after(async () => {
    await browser?.close()
    await lab.close()
  })
}

export function inPage(name, body, options = {}) {
  test(name, async () => {
    await fetch(`${lab.url}api/switches`, {
      method: 'PUT',
      headers: { 'Content-Type': 'application/json' },
      body: '{}',
    })
    const page = await browser.newPage({ viewport: { width: 1360, height: 800 }, ...options })
    page.setDefaultTimeout(TIMEOUT_MS)
    const problems = []
    page.on('pageerror', (error) => problems.push(error.message))
    page.on('console', (line) => /Content Security|Trusted/.test(line.text()) && problems.push(line.text()))
    page.on('request', (request) => new URL(request.url()).hostname === '127.0.0.1' || problems.push(request.url()))
    try {
      await page.goto(lab.url)
      await shows(page, '#connection', 'live')
      await body(page)
      assert.deepEqual(problems, [])
    } finally {
      await page.close()
    }
  })
}

export const shows = (page, selector, hasText) => page.locator(selector, { hasText }).first().waitFor()

export const press = (page, name) => page.getByRole('button', { name }).click()

export const idle = (page) => page.locator('#messages[aria-busy="false"]').waitFor()

export async function say(page, text) {
  await page.locator('#send').waitFor()
  await page.getByLabel('Message', { exact: true }).fill(text)
  await page.keyboard.press('Enter')
}

export const switchOn = (page, fault) => page.getByRole('checkbox', { name: fault }).check()

/** Opens the part's chapter first, if that is closed. */
export async function setPart(page, part, role) {
  const roles = page.getByRole('radiogroup', { name: part, exact: true, includeHidden: true })
  const chapter = page.locator('.chapter', { has: roles })
  if ((await chapter.getAttribute('open')) === null) await chapter.locator('summary').click()
  await roles.getByLabel(role).check()
}

export const GREETING = '[scripted] Hello! 你好，我是智能体 🙂 I follow a few fixed rules, with no model behind them.'
