import { pino, type Logger } from 'pino'
import { maskSecrets } from './mask-secrets'

/** One JSON line per event, on standard output. */
export const log: Logger = pino(
  {
    level: process.env.PRESSTIME_LOG_LEVEL || 'info',
    timestamp: pino.stdTimeFunctions.isoTime,
    formatters: { level: (level) => ({ level }) },
    // A library's error may quote whatever it was given, in any field.
    hooks: { streamWrite: (line) => maskSecrets(line) },
  },
  // Pino's own stream would throw on a full disk, and keep every line that it could not write.
  process.stdout,
)

/** Logs an unexpected error in full, and returns a sentence that points to it and is safe to show. */
export function reportUnexpected(error: unknown, context: Record<string, unknown> = {}): string {
  const errorId = crypto.randomUUID().slice(0, 8)
  log.error({ ...context, errorId, err: error }, 'unexpected error')
  return `Something went wrong on the server. Its log has the details under ${errorId}.`
}
