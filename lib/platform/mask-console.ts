import { format } from 'node:util'
import { maskSecrets } from './mask-secrets'

/** Masks what goes past the log: Next.js prints a page's failure to the console, and a hook may print anything. */
export function maskConsole(target: Console = console): void {
  for (const level of ['debug', 'log', 'info', 'warn', 'error'] as const) {
    const print = target[level].bind(target)
    target[level] = (...parts: unknown[]) => print(maskSecrets(format(...parts)))
  }
}
