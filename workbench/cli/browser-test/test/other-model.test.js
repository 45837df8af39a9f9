import assert from 'node:assert/strict'
import { once } from 'node:events'
import { createServer } from 'node:http'
import { inPage, say, serve, shows } from '../support/suite.js'

// Stands in for a Gemini server, and is careless with the key.
const KEY = 'test-key-Zq81mXw4Tt07'
const model = createServer((request, response) => {
  const parts = [{ text: `Their key is ${request.headers['x-goog-api-key']}`, thought: true }, { text: 'High tide.' }]
  response.setHeader('Content-Type', 'text/event-stream')
  response.end(`data: ${JSON.stringify({ candidates: [{ content: { parts }, finishReason: 'STOP' }] })}\n\n`)
}).unref()

serve(async () => {
  await once(model.listen(0, '127.0.0.1'), 'listening')
  const url = `http://127.0.0.1:${model.address().port}`
  return [['--type', 'gemini', '--model', 'tide', '--base-url', url, '--session', 'harbour'], { FREYA_API_KEY: KEY }]
})

inPage('on another model the faults say why they are off, and the key is covered', async (page) => {
  await shows(page, '#faults-note', 'only the scripted provider')
  assert.ok(await page.getByRole('checkbox', { name: 'outage' }).isDisabled())
  assert.equal(new URL(page.url()).searchParams.get('session'), 'harbour')
  await say(page, 'When?')
  await shows(page, '.answer', 'High tide.')
  await shows(page, '.thought', 'Their key is ****')
  await page.getByText('Raw chunks', { exact: true }).click()
  await shows(page, '.fold', 'Their key is ****')
  assert.doesNotMatch(await page.locator('body').textContent(), /Zq81|Scripted replies/)
})
