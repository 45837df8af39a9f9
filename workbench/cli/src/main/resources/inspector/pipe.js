// One stream of server-sent events, which survives a broken connection.
import { address } from './api.js'

const REOPEN_MS = 1500

export class Pipe {
  #route
  #handlers
  #target
  #source
  #timer
  #lastId = ''

  /** `handlers` has `event(object)`, and perhaps `connected(boolean)`. */
  constructor(route, handlers) {
    this.#route = route
    this.#handlers = handlers
  }

  /** Starts again, on another session. */
  follow(target) {
    this.pause()
    this.#target = target
    this.#lastId = ''
    this.resume()
  }

  pause() {
    clearTimeout(this.#timer)
    this.#source?.close()
    this.#source = undefined
  }

  resume() {
    if (this.#source || !this.#target) return
    const source = new EventSource(address(this.#route, { ...this.#target, after: this.#lastId }))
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
