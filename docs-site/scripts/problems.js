/** A fault in the course's own files. Its message is all that the author needs. */
export class SiteError extends Error {}

/** Gathers faults, so that one build reports them all. */
export class Problems {
  #found = new Set()

  add(where, what) {
    this.#found.add(`  ${where}: ${what}`)
  }

  /** The action's result, or undefined once its SiteError has been noted. */
  attempt(where, action) {
    try {
      return action()
    } catch (error) {
      if (!(error instanceof SiteError)) throw error
      this.add(where, error.message)
    }
  }

  throwIfAny() {
    if (this.#found.size > 0) throw new SiteError([...this.#found].join('\n'))
  }
}
