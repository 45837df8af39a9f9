// Requests to the server. Addresses are relative, so the page also works under a proxy's prefix.

export const address = (route, parameters) => `api/${route}?${new URLSearchParams(parameters)}`

/** Resolves to the answer's JSON, or rejects with a message for the user. */
export async function call(method, route, parameters, body) {
  const response = await send(method, route, parameters, body)
  return response.json().catch(() => ({}))
}

/** Like `call`, but resolves to the response itself. */
export async function send(method, route, parameters, body) {
  const request = { method, headers: { 'Content-Type': 'application/json' }, body: JSON.stringify(body) }
  const response = await fetch(address(route, parameters), request).catch(() => {
    throw new Error('The server cannot be reached. Is ./lab serve still running?')
  })
  if (!response.ok) {
    const json = await response.json().catch(() => ({}))
    throw Object.assign(new Error(json.error ?? `The answer was status ${response.status}.`), {
      status: response.status,
    })
  }
  return response
}
