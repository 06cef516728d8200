/** Gives out the one session, first come first served, except that the sweep goes to the front. */
export class Turns {
  private readonly waiting: (() => void)[] = []
  private isTaken = false

  /** Waits until the session is free. */
  async take(goesFirst: boolean): Promise<void> {
    if (this.isTaken) await new Promise<void>((begin) => this.waiting[goesFirst ? 'unshift' : 'push'](begin))
    this.isTaken = true
  }

  pass(): void {
    const next = this.waiting.shift()
    if (next) next()
    else this.isTaken = false
  }
}
