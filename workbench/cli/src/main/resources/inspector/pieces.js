// Picks the few characters that matter out of a raw chunk, for display only. Each chunk is read alone on purpose,
// to show what a parser without a buffer would see.

const WHOLE_TAG = /^<\/?(thought|think)>$/
const HALF_TAG = /^<\/?th[a-z]*$|^(ought|ink)>$/

export function parse(text) {
  try {
    return JSON.parse(text)
  } catch {
    return undefined
  }
}

/** A list of `{kind, text}`. The kind is text, markup, call, half or cut. */
export function piecesOf(chunk) {
  const lines = chunk.split(/\r\n|\r|\n/).filter((line) => line && !/^(event: |id: |: |data: ?\[DONE]$)/.test(line))
  return lines.flatMap((line) => {
    const event = parse(line.replace(/^data: ?/, ''))
    return event ? contentOf(event).filter(({ text }) => text && typeof text === 'string') : halfEvent(line)
  })
}

function contentOf(event) {
  const delta = event.choices?.[0]?.delta ?? {}
  const parts = event.candidates?.[0]?.content?.parts ?? []
  return [
    { kind: 'cut', text: event.error?.message },
    { kind: 'markup', text: delta.reasoning_content ?? delta.reasoning },
    textPiece(delta.content),
    ...(delta.tool_calls ?? []).map((call) => ({
      kind: 'call',
      text: call.function?.name || call.function?.arguments,
    })),
    ...parts.map((part) => (part.functionCall ? { kind: 'call', text: part.functionCall.name } : textPiece(part.text))),
  ]
}

function textPiece(text) {
  if (HALF_TAG.test(text)) return { kind: 'cut', text }
  return { kind: WHOLE_TAG.test(text) ? 'markup' : 'text', text }
}

/** Of half an event: the bytes of a cut character, or else whatever text it holds. */
function halfEvent(line) {
  const bytes = line.match(/^(\\x[0-9A-F]{2}){1,3}|(\\x[0-9A-F]{2}){1,3}$/)?.[0]
  const text = line.match(/"(?:content|text|arguments)":"((?:[^"\\]|\\.){1,40})/)?.[1]
  return [bytes ? { kind: 'cut', text: bytes } : { kind: 'half', text: text ?? '…' }]
}
