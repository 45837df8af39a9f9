// One stream of server-sent events, which survives a broken connection.
import { address } from './api.js'

const REOPEN_MS = 1500

export class Pipe {
  #route
  #handlers
  #where
  #source
  #timer
  #lastId = ''

  /** `handlers` has `event(object)`, and perhaps `connected(boolean)`. */
  constructor(route, handlers) {
    this.#route = route
    this.#handlers = handlers
  }

  /** Starts afresh on another session. */
  follow(where) {
    this.pause()
    this.#where = where
    this.#lastId = ''
    this.resume()
  }

  pause() {
    clearTimeout(this.#timer)
    this.#source?.close()
    this.#source = undefined
  }

  resume() {
    if (this.#source || !this.#where) return
    const source = new EventSource(address(this.#route, { ...this.#where, after: this.#lastId }))
    this.#source = source
    source.onopen = () => this.#handlers.connected?.(true)
    source.onmessage = (message) => {
      this.#lastId = message.lastEventId
      this.#handlers.event(JSON.parse(message.data))
    }
    source.onerror = () => {
      this.#handlers.connected?.(false)
      // The browser resumes by itself, with Last-Event-ID. But an error status, such as a proxy's 502, ends that.
      if (source.readyState === EventSource.CLOSED) {
        this.pause()
        this.#timer = setTimeout(() => this.resume(), REOPEN_MS)
      }
    }
  }
}
