import { parseArgs } from 'node:util'
import { serve } from './serve.js'

try {
  const { values } = parseArgs({ options: { port: { type: 'string', default: '4173' } } })
  const { url } = await serve(Number(values.port))
  console.log(`The site is at ${url} until you press Ctrl-C.`)
} catch (error) {
  const advice = error.code === 'EADDRINUSE' ? '; choose another with `npm run preview -- --port N`' : ''
  console.error(`preview: ${error.message}${advice}`)
  process.exitCode = 2
}
