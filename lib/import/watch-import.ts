import { reportUnexpected } from '@/lib/core/log'
import { isRefusal } from '@/lib/core/refusal'
import type { ImportEvent, ImportResult, Progress, TableLayout } from './result'

/** Starts an import and gives what happens to it. The import goes on if whoever watches leaves. */
export function watchImport(
  run: (onProgress: (progress: Progress) => void) => Promise<ImportResult>,
): ReadableStream<ImportEvent> {
  let isWatched = true
  return new ReadableStream({
    async start(controller) {
      const send = (event: ImportEvent): void => (isWatched ? controller.enqueue(event) : undefined)
      send(await run((progress) => send({ progress })).then((result) => ({ result }), failureOf))
      if (isWatched) controller.close()
    },
    cancel() {
      isWatched = false
    },
  })
}

function failureOf(error: unknown): ImportEvent {
  if (!isRefusal(error)) return { error: { code: 'INTERNAL', message: reportUnexpected(error) } }
  const { code, message, details } = error
  return { error: { code, message, asks: details.asks, table: details.table as TableLayout | undefined } }
}
