import { failureOf } from '@/lib/platform/failure'
import type { ImportEvent, ImportResult, Progress, TableLayout } from './result'

/** Starts an import and gives what happens to it. The import goes on if whoever watches leaves. */
export function watchImport(
  run: (onProgress: (progress: Progress) => void) => Promise<ImportResult>,
): ReadableStream<ImportEvent> {
  let isWatched = true
  return new ReadableStream({
    async start(controller) {
      const send = (event: ImportEvent): void => (isWatched ? controller.enqueue(event) : undefined)
      send(await run((progress) => send({ progress })).then((result) => ({ result }), failed))
      if (isWatched) controller.close()
    },
    cancel() {
      isWatched = false
    },
  })
}

function failed(error: unknown): ImportEvent {
  const { code, message, asks, table } = failureOf(error)
  return { error: { code, message, asks, table: table as TableLayout | undefined } }
}
