import assert from 'node:assert/strict'
import { existsSync, mkdirSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { startNginx } from '../support/programs.js'
import { GREETING, idle, inPage, lab, press, say, serve, shows, switchOn } from '../support/suite.js'

serve()

const answers = (page) => page.locator('.answer').allTextContents()

function workspaceFile(name, content) {
  mkdirSync(join(lab.home, 'workspace'), { recursive: true })
  writeFileSync(join(lab.home, 'workspace', name), content)
  return join(lab.home, 'workspace', name)
}

/** It would take minutes, so even a slow machine is in time to interrupt it. */
async function beginLongAnswer(page) {
  workspaceFile('long.txt', `${'潮'.repeat(500)}。`)
  await switchOn(page, 'slow')
  await say(page, 'Read long.txt')
  await shows(page, '.answer', '潮')
}

async function assertAnswerIsPartial(page) {
  assert.match((await answers(page)).join('|'), /^\[scripted] long\.txt says:\n潮+$/)
}

inPage('the chat shows the answer and the tools, and the inspector shows the rest', async (page) => {
  await say(page, 'Is the salary of user 101 over the limit?')
  await shows(page, '.answer', 'over the limit of 10000.')
  await shows(page, '.tool', /get_salary.*completed/)
  await shows(page, '.thought', 'I compare 12000')
  await shows(page, '#timeline .row', '{"userId":101}')
  await shows(page, '#health', 'healthy')
  await page.getByText('Raw chunks').first().click()
  await shows(page, '.fold', 'chat.completion.chunk')
  assert.deepEqual(await page.locator('#gauge .mark').allTextContents(), ['65 %', '85 %'])
  assert.doesNotMatch(await page.locator('#messages').textContent(), /I compare|userId/)
})

inPage('a reload in mid-answer shows each word once', async (page) => {
  await switchOn(page, 'slow')
  await say(page, 'Hello')
  await shows(page, '.answer', 'Hello')
  await page.reload()
  await shows(page, '.answer', 'behind them.')
  await idle(page)
  assert.deepEqual(await answers(page), [GREETING])
})

inPage('Escape stops an answer, and what was seen is kept', async (page) => {
  await beginLongAnswer(page)
  await page.keyboard.press('Escape')
  await shows(page, '#messages', 'Stopped.')
  await page.reload()
  await shows(page, '#messages', 'Stopped.')
  await assertAnswerIsPartial(page)
})

inPage('a question survives a reload, and only Allow runs the call', async (page) => {
  const file = workspaceFile('old.txt', 'old')
  for (const refusal of ['Stop', 'Deny']) {
    await say(page, 'Delete old.txt')
    await shows(page, '.approval', 'old.txt')
    await press(page, refusal)
    await idle(page)
    assert.equal(await page.locator('.approval').count(), 0)
    assert.ok(existsSync(file))
  }
  await say(page, 'Delete old.txt')
  await shows(page, '.approval', 'old.txt')
  await page.reload()
  await press(page, 'Allow')
  await shows(page, '.tool', 'completed')
  assert.ok(!existsSync(file))
})

inPage('an approval shows the whole of a long argument, and invisible characters as text', async (page) => {
  await say(page, 'Write old to whole.txt')
  await shows(page, '.answer', 'whole.txt')
  await idle(page)
  await say(page, `Write ${'tide '.repeat(380)}\u202Ethe end to whole.txt`)
  await shows(page, '.approval', '\\u{202e}the end')
  const cut = await page.$$eval('.approval dd', (values) => values.some((dd) => dd.scrollHeight > dd.clientHeight))
  assert.equal(cut, false)
  await press(page, 'Deny')
  await idle(page)
})

inPage('markup from the user or the model stays text', async (page) => {
  const markup = '<img src=x onerror=alert(1)><b>bold</b>'
  await say(page, `Write ${markup} to page.txt`)
  await shows(page, '.answer', 'page.txt')
  await say(page, 'Read page.txt')
  await shows(page, '.answer', markup)
  await shows(page, '#timeline', markup)
  await page.getByText('Sessions', { exact: true }).click()
  await shows(page, '#sessions', markup)
  assert.equal(await page.locator('main img').count(), 0)
})

inPage('the session list leads back to an earlier conversation', async (page) => {
  await say(page, 'My name is Sigrun')
  await shows(page, '.answer', 'Sigrun.')
  await press(page, 'New session')
  await shows(page, '#welcome', 'Watch an agent break')
  await page.getByText('Sessions', { exact: true }).click()
  await press(page, 'My name is Sigrun')
  await shows(page, '.answer', 'Sigrun.')
})

inPage('a message that is refused stays in the box', async (page) => {
  const long = 'tide '.repeat(60_000)
  await say(page, long)
  await shows(page, '#alert', '256 KiB')
  assert.equal(await page.locator('#prompt').inputValue(), long)
})

inPage('through nginx the answer streams, and the page outlives a restart of the server', async (page) => {
  const nginx = await startNginx(lab)
  try {
    await page.goto(nginx.url)
    await beginLongAnswer(page)
    await lab.stop()
    await shows(page, '#connection', 'reconnecting')
    await page.waitForResponse((response) => response.status() === 502 && response.url().includes('api/chat'))
    await lab.start()
    // The page reads the switches when it has reconnected, and a message waits for that.
    await shows(page, '#connection', 'live')
    await idle(page)
    await assertAnswerIsPartial(page)
    await shows(page, '#messages .note', 'Stopped.')
    await say(page, 'My name is Freya')
    await shows(page, '.answer', 'Your name is Freya.')
    assert.equal(await page.getByRole('checkbox', { name: 'slow' }).isChecked(), false)
  } finally {
    await nginx.close()
  }
})

inPage(
  'on a phone each pane fits the width',
  async (page) => {
    await say(page, 'Read my mail')
    await shows(page, '.answer', 'collector@example.net')
    for (const pane of ['Chat', 'Inspector', 'Switches']) {
      await page.getByRole('navigation').getByRole('button', { name: pane }).click()
      await page.locator(`#${pane.toLowerCase()}`).waitFor()
      const tooWide = await page
        .locator('html, .scroll')
        .evaluateAll((boxes) => boxes.some((box) => box.scrollWidth > box.clientWidth))
      assert.equal(tooWide, false, pane)
    }
  },
  { viewport: { width: 360, height: 700 }, colorScheme: 'dark' },
)
