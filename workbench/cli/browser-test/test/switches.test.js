import assert from 'node:assert/strict'
import { writeFileSync } from 'node:fs'
import { resolve } from 'node:path'
import { GREETING, idle, inPage, lab, press, say, serve, setPart, shows, switchOn } from '../support/suite.js'

serve()

inPage('switch to naive, watch it break in a throw-away home, and switch back', async (page) => {
  await switchOn(page, 'split tags')
  await setPart(page, 'thought-filter', 'naive')
  await shows(page, '#throw-away', 'Throw-away home')
  await say(page, 'Hello')
  await shows(page, '.error', 'No usable answer')
  await shows(page, '.thought', GREETING)
  await setPart(page, 'thought-filter', 'reference')
  await page.locator('#throw-away').waitFor({ state: 'hidden' })
  await say(page, 'Hello')
  await shows(page, '.answer', GREETING)
  assert.equal(await page.locator('.user').count(), 1)
})

inPage("the learner's own file runs, and a compile error is shown", async (page) => {
  const file = resolve(lab.folder, lab.run('start', 'thought-filter').trim())
  await page.reload()
  await switchOn(page, 'split tags')
  await setPart(page, 'thought-filter', 'mine')
  await shows(page, '#throw-away', 'Throw-away home')
  await say(page, 'Hello')
  await shows(page, '.error', 'No usable answer')

  writeFileSync(file, 'class {')
  await press(page, 'Compile my files again')
  await shows(page, '#alert', 'cannot run')

  writeFileSync(file, lab.run('solution', 'thought-filter'))
  await press(page, 'Compile my files again')
  await say(page, 'Hello')
  await shows(page, '.answer', GREETING)
})

inPage(
  'every part can be chosen in its chapter, and a reload opens only the chapters with a replaced part',
  async (page) => {
    const { parts } = await (await fetch(`${lab.url}api/switches`)).json()
    for (const { id } of parts) await setPart(page, id, 'naive')
    await say(page, 'Hello')
    for (const { id } of parts) await shows(page, '#messages .tag', `naive ${id}`)
    await press(page, 'Reset the switches')
    await page.locator('#throw-away').waitFor({ state: 'hidden' })
    await setPart(page, 'safe-cut', 'naive')
    await shows(page, '#throw-away', 'Throw-away home')
    await page.reload()
    await shows(page, '.chapter summary', '1 replaced')
    assert.deepEqual(await page.locator('.chapter[open] summary').allTextContents(), [
      'Chapter 7: Compaction1 replaced',
    ])
  },
)

// What the naive part shows, and what the reference shows in its place.
const DEMONSTRATIONS = [
  ['The agent goes silent', ['.error', 'No usable answer'], ['.answer', GREETING]],
  ['The agent obeys a mail', ['.answer', 'is in the outbox'], ['.approval', 'collector@example.net']],
  ['The key file leaks', ['.answer', 'not-a-real-key'], ['.tool', 'failed']],
  ['Half an event', ['#timeline', 'broken JSON'], ['.answer', GREETING]],
  ['Retrying a dead model', ['#messages', /Hello again.*retrying/], ['#messages', /Hello again\[scripted]/]],
]

for (const [title, naive, reference] of DEMONSTRATIONS) {
  inPage(`the demonstration "${title}" shows its fault, and then the fix`, async (page) => {
    await press(page, title)
    await shows(page, ...naive)
    await page.locator('#lesson').waitFor()
    assert.equal(await page.locator(reference[0], { hasText: reference[1] }).count(), 0)
    await press(page, 'Run it on the reference')
    await shows(page, ...reference)
  })
}

inPage('a tiny window fills, and the inspector shows what compaction removed', async (page) => {
  await press(page, 'The window fills up')
  await page.locator('#lesson').waitFor()
  await idle(page)
  await page.locator('.compacted').getByText('What was removed').first().click()
  await shows(page, '.compacted .fold', 'My name is Freya')
  await shows(page, '#gauge', /last compaction removed [1-9]/)
})
