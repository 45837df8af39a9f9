// A chat agent on the AI SDK: one prompt a line on stdin, answers streamed to stdout.
import { createInterface } from 'node:readline'
import { openai } from '@ai-sdk/openai'
import { isStepCount, streamText, tool } from 'ai'
import { z } from 'zod'

// A plain openai(...) would use the Responses API.
const model = openai.chat(process.env.OPENAI_MODEL ?? 'gpt-4o-mini')

const add = tool({
  description: 'Adds two integers and returns the sum',
  inputSchema: z.object({ a: z.number().int(), b: z.number().int() }),
  execute: async ({ a, b }) => a + b,
})

const messages = []

for await (const prompt of createInterface({ input: process.stdin })) {
  messages.push({ role: 'user', content: prompt })
  try {
    const result = streamText({
      model,
      messages,
      tools: { add },
      // The default is one step, which would end the turn at the tool's result.
      stopWhen: isStepCount(5),
      // The default prints a stack trace, and the loop below gets the same error.
      onError: () => {},
    })
    for await (const part of result.stream) {
      if (part.type === 'text-delta') process.stdout.write(part.text)
      if (part.type === 'error') throw part.error
    }
    messages.push(...(await result.responseMessages))
  } catch (error) {
    console.error(`error: ${error.message}`.replace(/\s+/g, ' '))
  }
  process.stdout.write('\n')
}
