import { pino, type Logger } from 'pino'

/** One JSON line per event, on standard output. */
export const log: Logger = pino({
  level: process.env.PRESSTIME_LOG_LEVEL || 'info',
  timestamp: pino.stdTimeFunctions.isoTime,
  formatters: { level: (level) => ({ level }) },
})

/** Logs an unexpected error in full, and returns a sentence that points to it and is safe to show. */
export function reportUnexpected(error: unknown, context: Record<string, unknown> = {}): string {
  const errorId = crypto.randomUUID().slice(0, 8)
  log.error({ ...context, errorId, err: error }, 'unexpected error')
  return `Something went wrong on the server. Its log has the details under ${errorId}.`
}
